/* Collects letters along a straight walk through a grid. */
#include <stdio.h>
#include <string.h>

#define MAX 20

int main(void)
{
    char filename[1024], direction[3];
    int x, y, count;
    if (scanf(" %1023[^\r\n] %2s %d %d %d", filename, direction, &x, &y, &count) != 5)
        return 1;

    FILE *file = fopen(filename, "r");
    if (file == NULL) {
        perror(filename);
        return 1;
    }
    char grid[MAX][MAX + 1];
    int height = 0;
    while (height < MAX && fscanf(file, "%20s", grid[height]) == 1)
        height++;
    fclose(file);

    int dx = -1, dy = -1;
    if (strcmp(direction, "E") == 0) {
        dx = 1;
        dy = 0;
    } else if (strcmp(direction, "N") == 0) {
        dx = 0;
        dy = 1;
    }

    char letters[MAX + 1] = "";
    for (int i = 0; i < count; i++) {
        int col = x + i * dx;
        int row = height - 1 - (y + i * dy);
        if (row < 0 || row >= height || col < 0 || col >= (int)strlen(grid[row])) {
            printf("ERROR: Could not collect %d letters, starting at (%d,%d), "
                   "because it fell off of the grid.\n", count, x, y);
            return 0;
        }
        letters[i] = grid[row][col];
        grid[row][col] = '.';
    }

    printf("%s\n\n", letters);
    for (int row = 0; row < height; row++)
        puts(grid[row]);
    return 0;
}

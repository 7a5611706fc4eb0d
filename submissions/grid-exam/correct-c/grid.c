#include <stdio.h>
#include <string.h>

#define MAX_SIZE 20

static char grid[MAX_SIZE][MAX_SIZE];
static int width, height;

static int load(const char *path) {
    FILE *file = fopen(path, "r");
    if (file == NULL) return 0;
    int ok = fscanf(file, "%d %d", &width, &height) == 2;
    memset(grid, '-', sizeof grid);
    char value;
    int x, y;
    while (ok && fscanf(file, " %c %d %d", &value, &x, &y) == 3) grid[y][x] = value;
    fclose(file);
    return ok;
}

static void print_grid(void) {
    for (int y = 0; y < height; y++) printf("%.*s\n", width, grid[y]);
}

static int count(char value) {
    int total = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (grid[y][x] == value) total++;
    return total;
}

int main(void) {
    if (!load("test.txt")) {
        fprintf(stderr, "Could not read test.txt\n");
        return 1;
    }
    print_grid();

    for (;;) {
        int choice, x, y;
        char word[64];
        printf("\n[1] get  [2] set  [3] print  [4] count  [other] quit\n> ");
        if (scanf("%d", &choice) != 1) return 0;
        switch (choice) {
        case 1:
            printf("x y: ");
            if (scanf("%d %d", &x, &y) == 2) printf("Value: %c\n", grid[y][x]);
            break;
        case 2:
            printf("value x y: ");
            /* Only the first character of the value is kept. */
            if (scanf("%63s %d %d", word, &x, &y) == 3) grid[y][x] = word[0];
            break;
        case 3:
            print_grid();
            break;
        case 4:
            printf("value: ");
            if (scanf("%63s", word) == 1) printf("Count: %d\n", count(word[0]));
            break;
        default:
            return 0;
        }
    }
}

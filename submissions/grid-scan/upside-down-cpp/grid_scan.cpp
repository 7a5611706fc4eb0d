// Collects letters along a straight walk through a grid.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string filename, direction;
    int x, y, count;
    std::getline(std::cin, filename);
    std::cin >> direction >> x >> y >> count;

    std::ifstream file(filename);
    std::vector<std::string> grid;
    for (std::string row; file >> row;) grid.push_back(row);
    std::reverse(grid.begin(), grid.end());  // y = 0 is the last line of the file
    const int height = grid.size();
    const int width = grid[0].size();

    const int dx = direction == "E" ? 1 : direction == "N" ? 0 : -1;
    const int dy = direction == "E" ? 0 : direction == "N" ? 1 : -1;

    std::string letters;
    for (int i = 0; i < count; i++) {
        const int col = x + i * dx;
        const int row = y + i * dy;
        if (col < 0 || col >= width || row < 0 || row >= height) {
            std::cout << "ERROR: Could not collect " << count << " letters, starting at (" << x << "," << y
                      << "), because it fell off of the grid.\n";
            return 0;
        }
        letters += grid[row][col];
        grid[row][col] = '.';
    }

    std::cout << letters << "\n\n";
    for (const std::string &row : grid) std::cout << row << "\n";
}

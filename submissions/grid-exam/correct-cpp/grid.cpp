#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using namespace std;

vector<string> load(const string& path) {
    ifstream file(path);
    int width = 0, height = 0;
    file >> width >> height;
    vector<string> grid(height, string(width, '-'));
    char value;
    int x, y;
    while (file >> value >> x >> y) grid[y][x] = value;
    return grid;
}

void print(const vector<string>& grid) {
    for (const string& row : grid) {
        for (char cell : row) cout << cell << "  ";
        cout << '\n';
    }
}

template <typename T>
T ask(const string& prompt) {
    cout << prompt;
    T answer{};
    cin >> answer;
    return answer;
}

int main() {
    vector<string> grid = load("test.txt");
    print(grid);

    while (true) {
        cout << "\nMENU\n1: Inspect a cell\n2: Place a character\n3: Display\n4: Tally\n";
        string choice = ask<string>("Select, or press q to leave: ");
        if (choice == "1") {
            int x = ask<int>("Column (x): ");
            int y = ask<int>("Row (y): ");
            cout << "That cell contains '" << grid[y][x] << "'\n";
        } else if (choice == "2") {
            string value = ask<string>("Character: ");
            int x = ask<int>("Column (x): ");
            int y = ask<int>("Row (y): ");
            if (value.size() == 1) {
                grid[y][x] = value[0];
                print(grid);
            } else {
                cout << "Only one character fits in a cell.\n";
            }
        } else if (choice == "3") {
            print(grid);
        } else if (choice == "4") {
            char value = ask<char>("Character: ");
            long total = 0;
            for (const string& row : grid) total += count(row.begin(), row.end(), value);
            cout << "Total matches: " << total << '\n';
        } else {
            return 0;
        }
    }
}

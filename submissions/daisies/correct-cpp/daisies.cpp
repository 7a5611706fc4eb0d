// Gather daisies from a 10 by 10 field.
#include <cctype>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
using namespace std;

const int SIZE = 10;
int field[SIZE][SIZE];
int total = 0;
int gatherings = 0;

string gatheringMessage() {
    if (total == 0) {
        return "What? no daisies picked";
    } else if (total < 500) {
        return "That isn't too many daisies";
    } else if (total < 1000) {
        return "That's an acceptable number of daisies!";
    } else if (total < 2000) {
        return "Fantastic!";
    }
    return "That's getting to be too much!";
}

void printField() {
    cout << "\n       0   1   2   3   4   5   6   7   8   9\n";
    cout << "     --- --- --- --- --- --- --- --- --- ---\n";
    for (int row = 0; row < SIZE; row++) {
        cout << setw(3) << row << ":";
        for (int col = 0; col < SIZE; col++) {
            cout << setw(4) << field[row][col];
        }
        cout << "\n";
    }
    cout << "\nTotal Daisies Gathered: " << total << " (" << gatheringMessage() << ")\n\n";
}

// Asks until the number is inside the field.
int readIndex(string name) {
    int index = 0;
    cout << "Enter " << name << ": ";
    while (cin >> index && (index < 0 || index >= SIZE)) {
        cout << " out of bounds\nEnter " << name << ": ";
    }
    return index;
}

void gather() {
    int row = readIndex("row");
    int col = readIndex("col");
    int picked = field[row][col] * 80 / 100;
    cout << "\nDaisies at (" << row << "," << col << "): " << field[row][col];
    cout << ", gathered " << picked << " daisies\n";
    field[row][col] -= picked;
    total += picked;
    gatherings++;
}

void showMost() {
    int bestRow = 0;
    int bestCol = 0;
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            if (field[row][col] > field[bestRow][bestCol]) {
                bestRow = row;
                bestCol = col;
            }
        }
    }
    cout << "\nMost Daisies(" << field[bestRow][bestCol] << ") in spot (" << bestRow << "," << bestCol << ")\n";
}

int main() {
    random_device device;
    mt19937 generator(device());
    uniform_int_distribution<int> counts(1, 500);
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            field[row][col] = counts(generator);
        }
    }
    while (true) {
        printField();
        cout << "Enter Command (G,M,Q): ";
        char command;
        if (!(cin >> command) || toupper(command) == 'Q') {
            break;
        } else if (toupper(command) == 'G') {
            gather();
        } else if (toupper(command) == 'M') {
            showMost();
        } else {
            cout << "Invalid command\n";
        }
    }
    cout << "\nYou gathered " << total << " daisies in " << gatherings << " gatherings (" << gatheringMessage() << ")\n";
    return 0;
}

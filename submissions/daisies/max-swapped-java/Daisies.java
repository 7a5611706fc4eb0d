import java.util.Scanner;

// Gather daisies from a 10 by 10 field.
public class Daisies {
    static final int SIZE = 10;
    static Scanner input = new Scanner(System.in);
    static int[][] field = new int[SIZE][SIZE];
    static int total = 0;
    static int gatherings = 0;

    public static void main(String[] args) {
        for (int row = 0; row < SIZE; row++) {
            for (int col = 0; col < SIZE; col++) {
                field[row][col] = (int) (Math.random() * 500) + 1;
            }
        }
        while (true) {
            printField();
            System.out.print("Enter Command (G,M,Q): ");
            String command = input.nextLine().trim().toUpperCase();
            if (command.equals("G")) {
                gather();
            } else if (command.equals("M")) {
                showMost();
            } else if (command.equals("Q")) {
                break;
            } else {
                System.out.println("Invalid command");
            }
        }
        System.out.printf("%nYou gathered %,d daisies in %d gatherings (%s)%n", total, gatherings, gatheringMessage());
    }

    static void printField() {
        System.out.println("\n       0   1   2   3   4   5   6   7   8   9");
        System.out.println("     --- --- --- --- --- --- --- --- --- ---");
        for (int row = 0; row < SIZE; row++) {
            System.out.printf("%3d:", row);
            for (int col = 0; col < SIZE; col++) {
                System.out.printf("%4d", field[row][col]);
            }
            System.out.println();
        }
        System.out.printf("%nTotal Daisies Gathered: %,d (%s)%n%n", total, gatheringMessage());
    }

    // Asks until the number is inside the field.
    static int readIndex(String name) {
        while (true) {
            System.out.print("Enter " + name + ": ");
            int index = Integer.parseInt(input.nextLine().trim());
            if (index >= 0 && index < SIZE) {
                return index;
            }
            System.out.println(" out of bounds");
        }
    }

    static void gather() {
        int row = readIndex("row");
        int col = readIndex("col");
        int picked = field[row][col] * 80 / 100;
        System.out.printf("%nDaisies at (%d,%d): %d, gathered %d daisies%n", row, col, field[row][col], picked);
        field[row][col] -= picked;
        total += picked;
        gatherings++;
    }

    static void showMost() {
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
        System.out.printf("%nMost Daisies(%d) in spot (%d,%d)%n", field[bestRow][bestCol], bestCol, bestRow);
    }

    static String gatheringMessage() {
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
}

import java.util.Random;
import java.util.Scanner;

/** Gather daisies from a square field. The three places to complete are marked TODO. */
public class Daisies {
    private static final int SIZE = 10;
    private static final Scanner INPUT = new Scanner(System.in);

    public static void main(String[] args) {
        int[][] field = plant();
        int total = 0;
        int gatherings = 0;
        while (true) {
            show(field);
            System.out.printf("%nTotal Daisies Gathered: %,d (%s)%n", total, gatheringMessage(total));
            System.out.printf("%nEnter Command (G,M,Q): ");
            String command = INPUT.next().toUpperCase();
            System.out.println();
            if (command.equals("Q")) {
                break;
            } else if (command.equals("G")) {
                total += gather(field, askIndex("row"), askIndex("col"));
                gatherings++;
            } else if (command.equals("M")) {
                showMost(field);
            } else {
                System.out.println("Invalid command");
            }
        }
        System.out.printf("You gathered %,d daisies in %d gatherings.%n", total, gatherings);
        System.out.println(gatheringMessage(total));
    }

    private static void showMost(int[][] field) {
        // TODO: print the row and column that hold the most daisies.
    }

    private static String gatheringMessage(int total) {
        // TODO: return the handout's message for this total.
        return "";
    }

    private static int askIndex(String name) {
        // TODO: ask again until the number is inside the field.
        System.out.print("Enter " + name + ": ");
        return INPUT.nextInt();
    }

    /** Takes 80% of a spot, rounded down, and returns how many that is. */
    private static int gather(int[][] field, int row, int col) {
        int growing = field[row][col];
        int taken = growing * 4 / 5;
        field[row][col] = growing - taken;
        System.out.printf("%nDaisies at (%d,%d): %d, gathered %d daisies%n%n", row, col, growing, taken);
        return taken;
    }

    private static int[][] plant() {
        Random random = new Random();
        int[][] field = new int[SIZE][SIZE];
        for (int[] row : field) {
            for (int col = 0; col < SIZE; col++) {
                row[col] = 1 + random.nextInt(500);
            }
        }
        return field;
    }

    private static void show(int[][] field) {
        StringBuilder heading = new StringBuilder("    ");
        for (int col = 0; col < SIZE; col++) {
            heading.append(String.format("%4d", col));
        }
        System.out.println(heading);
        System.out.println("    " + " ---".repeat(SIZE));
        for (int row = 0; row < SIZE; row++) {
            StringBuilder line = new StringBuilder(String.format("%3d:", row));
            for (int daisies : field[row]) {
                line.append(String.format("%4d", daisies));
            }
            System.out.println(line);
        }
    }
}

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Arrays;
import java.util.Scanner;

public class Grid {
    static char[][] grid;

    public static void main(String[] args) throws FileNotFoundException {
        load();
        System.out.println("Initial Print:");
        print();

        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.println("1. Give the value at a spot in the grid");
            System.out.println("2. Add (or replace) a spot in the grid");
            System.out.println("3. Print the grid");
            System.out.println("4. Count a value");
            System.out.println("Any other value exits.");
            String choice = in.next();
            if (choice.equals("1")) {
                System.out.println("Please enter x and y:");
                int x = in.nextInt();
                int y = in.nextInt();
                System.out.println(grid[x][y] + " is at spot " + x + " " + y);
            } else if (choice.equals("2")) {
                System.out.println("What do you wish to add?");
                String value = in.next();
                while (value.length() != 1) {
                    System.out.println("Please enter one character:");
                    value = in.next();
                }
                System.out.println("Please enter x and y:");
                int x = in.nextInt();
                int y = in.nextInt();
                grid[x][y] = value.charAt(0);
            } else if (choice.equals("3")) {
                print();
            } else if (choice.equals("4")) {
                System.out.println("What do you wish to search for?");
                char value = in.next().charAt(0);
                System.out.println("We found " + count(value) + " of " + value);
            } else {
                break;
            }
        }
    }

    static void load() throws FileNotFoundException {
        try (Scanner file = new Scanner(new File("test.txt"))) {
            int width = file.nextInt();
            int height = file.nextInt();
            grid = new char[width][height];
            for (char[] line : grid) {
                Arrays.fill(line, '-');
            }
            while (file.hasNext()) {
                char value = file.next().charAt(0);
                int x = file.nextInt();
                int y = file.nextInt();
                grid[x][y] = value;
            }
        }
    }

    static void print() {
        for (char[] line : grid) {
            for (char cell : line) {
                System.out.print(cell + " ");
            }
            System.out.println();
        }
    }

    static int count(char value) {
        int total = 0;
        for (char[] line : grid) {
            for (char cell : line) {
                if (cell == value) {
                    total++;
                }
            }
        }
        return total;
    }
}

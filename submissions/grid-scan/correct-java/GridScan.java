import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Collects letters along a straight walk through a grid. */
public class GridScan {
    public static void main(String[] args) throws FileNotFoundException {
        Scanner in = new Scanner(System.in);
        List<char[]> grid = readGrid(in.nextLine().trim());
        String direction = in.next();
        int x = in.nextInt();
        int y = in.nextInt();
        int count = in.nextInt();

        int dx = -1;
        int dy = -1;
        if (direction.equals("E")) {
            dx = 1;
            dy = 0;
        } else if (direction.equals("N")) {
            dx = 0;
            dy = 1;
        }

        StringBuilder letters = new StringBuilder();
        for (int i = 0; i < count; i++) {
            int col = x + i * dx;
            int row = grid.size() - 1 - (y + i * dy);
            if (row < 0 || row >= grid.size() || col < 0 || col >= grid.get(row).length) {
                System.out.println("ERROR: Could not collect " + count + " letters, starting at ("
                        + x + "," + y + "), because it fell off of the grid.");
                return;
            }
            letters.append(grid.get(row)[col]);
            grid.get(row)[col] = '.';
        }

        System.out.println(letters);
        System.out.println();
        for (char[] row : grid) {
            System.out.println(row);
        }
    }

    private static List<char[]> readGrid(String filename) throws FileNotFoundException {
        List<char[]> grid = new ArrayList<>();
        try (Scanner file = new Scanner(new File(filename))) {
            while (file.hasNext()) {
                grid.add(file.next().toCharArray());
            }
        }
        return grid;
    }
}

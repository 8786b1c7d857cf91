import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * A complete solver for mazebench: breadth-first search with 4 moves. It needs Java 17.
 *
 * <pre>
 * javac Solver.java
 * mazebench check --solver 'java Solver'
 * </pre>
 *
 * <p>Replace NAME, TRAITS and Maze with your own. Standard output belongs to the protocol, so print
 * anything else to System.err.
 */
final class Solver {
  static final String NAME = "java-bfs";
  static final String TRAITS = "moves-4 optimal traces"; // docs/solvers.md lists them

  record Cell(int row, int col) {}

  enum Move {
    N(-1, 0),
    S(1, 0),
    W(0, -1),
    E(0, 1);

    final int down;
    final int across;

    Move(int down, int across) {
      this.down = down;
      this.across = across;
    }
  }

  static final class Maze {
    private static final Move[] MOVES = Move.values();
    private final int[][] costs;
    private final Move[][] enteredBy;
    long expanded; // add the cells that you work on, to have them charted

    /**
     * Prepares a maze, which is timed apart. costs[row][col] is 0 for a wall, or else the cost of
     * entering the cell: 1 on a plain map.
     */
    Maze(int[][] costs) {
      this.costs = costs;
      enteredBy = new Move[costs.length][costs[0].length];
    }

    private boolean isFree(int row, int col) {
      return row >= 0 && row < costs.length && col >= 0 && col < costs[0].length
          && costs[row][col] != 0;
    }

    /**
     * Returns the moves from start to goal, or null; a counter returns a BigInteger. Both ends are
     * on the grid, but may be walls or the same cell. A watched query tells its steps, and is never
     * timed.
     */
    Object solve(Cell start, Cell goal, boolean isWatched) {
      if (!isFree(start.row, start.col)) {
        return null;
      }
      for (Move[] row : enteredBy) {
        Arrays.fill(row, null);
      }
      enteredBy[start.row][start.col] = Move.N; // any move marks it as seen
      Deque<Cell> queue = new ArrayDeque<>();
      queue.add(start);
      while (enteredBy[goal.row][goal.col] == null) {
        Cell cell = queue.poll();
        if (cell == null) {
          return null;
        }
        expanded++;
        if (isWatched) {
          System.out.println("expand " + cell.row + " " + cell.col);
        }
        for (Move move : MOVES) {
          int row = cell.row + move.down;
          int col = cell.col + move.across;
          if (isFree(row, col) && enteredBy[row][col] == null) {
            enteredBy[row][col] = move;
            queue.add(new Cell(row, col));
            if (isWatched) {
              System.out.println("enter " + row + " " + col + " " + move);
            }
          }
        }
      }
      Deque<Move> path = new ArrayDeque<>();
      for (int row = goal.row, col = goal.col; row != start.row || col != start.col; ) {
        Move move = enteredBy[row][col];
        path.addFirst(move);
        row -= move.down;
        col -= move.across;
      }
      return path;
    }
  }

  // The rest speaks the protocol, and needs no change.

  private Solver() {}

  private static int[] readRow(String kind, String line) {
    if (kind.equals("terrain")) {
      return Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
    }
    return line.chars().map(cell -> cell == '.' ? 1 : 0).toArray();
  }

  private static Maze prepare(String[] words, BufferedReader in) throws IOException {
    int[][] costs = new int[Integer.parseInt(words[2])][];
    for (int row = 0; row < costs.length; row++) {
      costs[row] = readRow(words[0], in.readLine());
    }
    long began = System.nanoTime();
    Maze maze = new Maze(costs);
    long took = System.nanoTime() - began;
    System.out.println("took " + took + "\nready");
    return maze;
  }

  private static String answer(Maze maze, String[] words) {
    Cell start = new Cell(Integer.parseInt(words[2]), Integer.parseInt(words[3]));
    Cell goal = new Cell(Integer.parseInt(words[4]), Integer.parseInt(words[5]));
    maze.expanded = 0;
    long began = System.nanoTime();
    Object found = maze.solve(start, goal, words[0].equals("trace"));
    long took = System.nanoTime() - began;
    if (found instanceof Iterable<?> path) {
      StringBuilder steps = new StringBuilder();
      path.forEach(step -> steps.append(' ').append(step));
      return "took " + took + "\npath " + maze.expanded + steps;
    }
    return "took " + took
        + (found == null ? "\nnone " + maze.expanded : "\ncount " + maze.expanded + " " + found);
  }

  /** System.out is flushed at the end of each line. */
  public static void main(String[] arguments) throws IOException {
    System.out.println("solver " + NAME + " " + TRAITS);
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    Map<String, Maze> mazes = new HashMap<>();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] words = line.split(" ");
      switch (words[0]) {
        case "query", "trace" -> System.out.println(answer(mazes.get(words[1]), words));
        case "drop" -> mazes.remove(words[1]);
        default -> mazes.put(words[1], prepare(words, in));
      }
    }
  }
}

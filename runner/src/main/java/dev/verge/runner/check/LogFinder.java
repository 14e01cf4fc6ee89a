package dev.verge.runner.check;

import dev.verge.VergeException;
import dev.verge.logs.LogOptions;
import dev.verge.logs.Logs;
import dev.verge.logs.formats.FolderEntry;
import dev.verge.logs.formats.LogFormat;
import dev.verge.runner.report.IoMessages;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;

/** The logs that a command line names, with its folders and patterns expanded. */
public final class LogFinder {
  /** How many kinds of skipped files are named. */
  private static final int LISTED = 8;

  private final Map<Path, Path> logs = new LinkedHashMap<>();
  private final Map<String, String> faults = new LinkedHashMap<>();
  private final List<Path> except;
  private final Set<Path> skipped = new TreeSet<>();
  private final List<String> folders = new ArrayList<>();
  private final LogOptions options;
  private boolean several;

  /**
   * A folder or pattern never yields hidden files, nor those in {@code except}. What it does with
   * the others depends on their {@link FolderEntry}, unless a pattern asks for their extension.
   */
  public LogFinder(List<String> words, List<Path> except, LogOptions options) {
    this.options = options;
    this.except = except.stream().map(LogFinder::identity).toList();
    several = words.size() > 1;
    for (String word : words) {
      Path path = Path.of(word);
      if (options.tables().containsKey(path)) {
        logs.putIfAbsent(path, path);
      } else if (Files.isDirectory(path) && !Logs.isRecording(path)) {
        search(word, path, Integer.MAX_VALUE, candidate -> true);
      } else if (isPattern(word) && !Files.exists(path)) {
        expand(word, path);
      } else {
        logs.putIfAbsent(identity(path), path);
        folders.add(Objects.toString(path.getParent(), ""));
      }
    }
    if (logs.isEmpty()) {
      throw new VergeException(faults.values().iterator().next());
    }
  }

  /** Each log once, in the order named, and by name within a folder. */
  public List<Path> logs() {
    return List.copyOf(logs.values());
  }

  /** For each log its files: all of them in one if they are merged. */
  public List<List<Path>> grouped(boolean merge) {
    return merge ? List.of(logs()) : logs().stream().map(List::of).toList();
  }

  /** For each word, the folder that it names, in which its pattern starts, or that has its log. */
  public List<String> folders() {
    return List.copyOf(folders);
  }

  /** A sentence on the files that were found but are not logs, if there are any. */
  public Optional<String> skipped() {
    List<Path> others = skipped.stream().filter(path -> !logs.containsKey(identity(path))).toList();
    Map<String, Path> byExtension = new LinkedHashMap<>();
    others.forEach(
        path ->
            byExtension.putIfAbsent(
                String.valueOf(path.getFileName()).replaceAll(".*\\.|^[^.]*$", ""), path));
    List<String> named = byExtension.values().stream().limit(LISTED).map(Path::toString).toList();
    String more =
        others.size() > named.size() ? " and " + (others.size() - named.size()) + " more" : "";
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of("skipped, as not logs: " + String.join(", ", named) + more);
  }

  /** Refuses to go on if some place held no log, or could not be searched. */
  public void requireAll() {
    if (!faults.isEmpty()) {
      throw new VergeException(faults.values().iterator().next());
    }
  }

  /** Messages by path, for places that held no log or could not be searched. */
  Map<String, String> faults() {
    return faults;
  }

  /** Whether the command line could have named several logs, however many there are. */
  boolean several() {
    return several;
  }

  private void expand(String word, Path pattern) {
    Path base = pattern;
    int depth = 0;
    while (isPattern(base.toString())) {
      base = Objects.requireNonNullElse(base.getParent(), Path.of(""));
      depth++;
    }
    // As in a shell, a double star may also stand for no folder at all.
    String glob = pattern.toString().replace("**/", "{**/,}");
    try {
      PathMatcher matcher = pattern.getFileSystem().getPathMatcher("glob:" + glob);
      search(word, base, word.contains("**") ? Integer.MAX_VALUE : depth, matcher);
    } catch (PatternSyntaxException e) {
      faults.put(word, word + ": no such file, and not a valid pattern: " + e.getDescription());
    }
  }

  private void search(String word, Path base, int depth, PathMatcher matcher) {
    several = true;
    folders.add(base.toString());
    Search search =
        new Search(base, matcher, isPattern(word) && LogFormat.of(Path.of(word)).isPresent());
    int faultsBefore = faults.size();
    try {
      Files.walkFileTree(base, Set.of(FileVisitOption.FOLLOW_LINKS), depth, search);
    } catch (IOException e) {
      faults.put(word, word + ": " + IoMessages.of(e));
    }
    if (search.found.isEmpty()
        && faults.size() == faultsBefore
        && !faults.containsKey(base.toString())) {
      faults.putIfAbsent(word, word + ": found no logs there");
    }
    search.found.forEach(path -> logs.putIfAbsent(identity(path), path));
  }

  private static boolean isPattern(String word) {
    return word.chars().anyMatch(letter -> "*?[{".indexOf(letter) >= 0);
  }

  private static Path identity(Path path) {
    return path.toAbsolutePath().normalize();
  }

  private final class Search extends SimpleFileVisitor<Path> {
    private final Set<Path> found = new TreeSet<>();
    private final Path base;
    private final PathMatcher matcher;

    private final boolean byExtension;

    Search(Path base, PathMatcher matcher, boolean byExtension) {
      this.byExtension = byExtension;
      this.base = base;
      this.matcher = matcher;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      boolean skip = !folder.equals(base) && (isHidden(folder) || take(folder));
      return skip ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (!isHidden(file)) {
        take(file);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) {
      if (!(failure instanceof FileSystemLoopException)) {
        faults.put(path.toString(), path + ": " + IoMessages.of(failure));
      }
      return FileVisitResult.CONTINUE;
    }

    private boolean take(Path path) {
      if (!matcher.matches(path) || except.contains(identity(path))) {
        return false;
      }
      boolean folder = Files.isDirectory(path);
      switch (byExtension && !folder ? FolderEntry.LOG : FolderEntry.of(path, options)) {
        case LOG -> found.add(path);
        case UNREADABLE ->
            faults.put(
                path.toString(),
                path
                    + ": it may be a recording, but its format cannot be read; convert or unpack it, or name the others with a pattern such as '*.csv'");
        case OTHER -> {
          if (!folder && !path.toString().endsWith(".verge")) {
            skipped.add(path);
          }
        }
      }
      return found.contains(path);
    }

    private static boolean isHidden(Path path) {
      // While a workbook is open, Excel keeps a lock beside it.
      String name = String.valueOf(path.getFileName());
      return name.startsWith(".") || name.startsWith("~$");
    }
  }
}

package dev.verge.logs.rosbag;

import dev.verge.logs.rows.Reading;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Finds the files of the bag in a folder. */
public final class Folder {
  private static final String METADATA = "metadata.yaml";
  private static final String PART = "_\\d{1,9}\\.(mcap|db3)(\\.zstd)?";

  private Folder() {}

  /** Whether a path is a bag's folder. One that a crash left has its numbered files but no list. */
  public static boolean isBag(Path path) {
    if (!Files.isDirectory(path)) {
      return false;
    }
    List<String> names = names(path);
    String own = Pattern.quote(String.valueOf(path.toAbsolutePath().normalize().getFileName()));
    return names.stream()
        .anyMatch(
            name ->
                name.matches(
                    (names.contains(METADATA) ? ".*\\.(mcap|db3)(\\.zstd)?" : own + PART)));
  }

  /** How many bytes the files in a folder take. */
  public static long size(Path folder) {
    return names(folder).stream()
        .filter(name -> !name.equals(METADATA))
        .mapToLong(name -> folder.resolve(name).toFile().length())
        .sum();
  }

  /** The files in the order recorded. If the list and the folder disagree, the bag is cut short. */
  public static List<Path> parts(Path folder, Reading reading) throws IOException {
    List<String> present = names(folder);
    List<String> parts = new ArrayList<>();
    if (!present.contains(METADATA)) {
      reading.cutShort("it has no " + METADATA + ", so the recorder did not finish");
    } else {
      for (String name : listed(folder.resolve(METADATA))) {
        if (present.contains(name)) {
          parts.add(name);
        } else {
          reading.cutShort("its file " + Fault.quote(name) + " is missing");
        }
      }
    }
    for (String name : present) {
      // Playing a compressed bag leaves an expanded copy of each file beside it.
      if (name.matches(".*" + PART) && !parts.contains(name) && !present.contains(name + ".zstd")) {
        reading.cutShort(METADATA + " does not list its file " + Fault.quote(name));
        parts.add(name);
      }
    }
    if (parts.removeIf(name -> folder.resolve(name).toFile().length() == 0)) {
      reading.cutShort("one of its files is empty");
    }
    if (parts.isEmpty()) {
      throw new Fault("it has no samples: its files are empty or missing");
    }
    return parts.stream().map(folder::resolve).toList();
  }

  private static List<String> listed(Path metadata) throws IOException {
    try (InputStream in = Files.newInputStream(metadata)) {
      LoaderOptions options = new LoaderOptions();
      options.setCodePointLimit(32 << 20);
      Object document = new Yaml(new SafeConstructor(options)).load(in);
      if (document instanceof Map<?, ?> root
          && root.get("rosbag2_bagfile_information") instanceof Map<?, ?> bag
          && bag.get("relative_file_paths") instanceof List<?> paths) {
        // Early versions put the folder's name first.
        return paths.stream()
            .map(path -> path instanceof String text ? text.replaceAll(".*[/\\\\]", "") : "")
            .distinct()
            .toList();
      }
      return List.of();
    } catch (YAMLException | ClassCastException | IllegalArgumentException e) {
      throw new Fault(
          METADATA
              + " is not valid YAML: "
              + String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
    }
  }

  /** Shorter names first, so that part 10 follows part 9. */
  private static List<String> names(Path folder) {
    String[] names = Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    return Stream.of(names)
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }
}

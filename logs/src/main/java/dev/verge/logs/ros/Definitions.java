package dev.verge.logs.ros;

import dev.verge.logs.messages.Shape;
import dev.verge.logs.messages.Shape.Primitive;
import dev.verge.logs.messages.Shape.Struct;
import dev.verge.logs.values.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the text of {@code .msg} files into shapes. Types are named {@code package/Type}. */
final class Definitions {
  private static final Pattern FIELD =
      Pattern.compile(
          "([\\w/]++)(?:<=\\d++)?(\\[(?:<=\\d++|(\\d{1,9}))?\\])?\\s++(\\w++)(\\?)?\\s*+(=)?");
  private static final Pattern DIVIDER = Pattern.compile("(?m)^={3,}+\\s*+MSG:[ \\t]*+(\\S++)");

  private final Function<String, @Nullable String> texts;
  private final Map<String, Struct> shapes = new HashMap<>();

  /** Takes a way to find a type's text. */
  Definitions(Function<String, @Nullable String> texts) {
    this.texts = texts;
  }

  /** A type's name without the {@code msg} between its package and its own name. */
  static String shortName(String type) {
    return type.replace("/msg/", "/");
  }

  /** The texts in a recorded definition: the type's own, then each that it uses after a divider. */
  static Map<String, String> split(String type, String recorded) {
    Map<String, String> texts = new HashMap<>();
    String name = shortName(type);
    int start = 0;
    for (Matcher divider = DIVIDER.matcher(recorded); divider.find(); start = divider.end()) {
      texts.putIfAbsent(name, recorded.substring(start, divider.start()));
      name = shortName(divider.group(1));
    }
    texts.putIfAbsent(name, recorded.substring(start));
    return texts;
  }

  Struct struct(String type, int depth) {
    Struct.requireDepth(depth);
    Struct known = shapes.get(type);
    if (known != null) {
      return known;
    }
    String text = texts.apply(type);
    if (text == null) {
      throw new Fault(
          "the bag has no definition of "
              + Fault.quote(type)
              + "; give the folder of its .msg file with --msg-path");
    }
    List<Shape.Field> fields = new ArrayList<>();
    for (String line : text.lines().map(String::strip).toList()) {
      Matcher field = FIELD.matcher(line);
      if (!line.isEmpty() && !line.startsWith("#") && !field.lookingAt()) {
        throw new Fault(
            "the definition of "
                + Fault.quote(type)
                + " has the line "
                + Fault.quote(line)
                + ", which is not a field");
      }
      if (field.lookingAt() && field.group(6) == null) {
        Shape shape = element(field.group(1), type, depth);
        if (field.group(2) != null) {
          shape =
              new Shape.Sequence(
                  shape, field.group(3) == null ? Shape.COUNTED : Integer.parseInt(field.group(3)));
        }
        fields.add(new Shape.Field(field.group(4), shape, field.group(5) != null));
      }
    }
    // ROS gives a message with no fields one byte.
    Struct struct =
        new Struct(
            fields.isEmpty() ? List.of(new Shape.Field("", Primitive.UINT8, false)) : fields);
    shapes.put(type, struct);
    return struct;
  }

  private Shape element(String name, String within, int depth) {
    Primitive primitive = Primitive.named(name);
    if (primitive != null) {
      return primitive;
    }
    return switch (name) {
      case "byte", "char" -> Primitive.UINT8;
      case "string" -> new Shape.Text(Shape.COUNTED);
      case "wstring" ->
          new Shape.Unreadable("it has a wstring, whose size differs between ROS middlewares");
      case "time" -> struct("builtin_interfaces/Time", depth + 1);
      case "duration" -> struct("builtin_interfaces/Duration", depth + 1);
      default -> {
        String local = within.substring(0, within.indexOf('/') + 1) + name;
        boolean standard = name.equals("Header") && texts.apply(local) == null;
        yield struct(
            name.contains("/") ? shortName(name) : standard ? "std_msgs/Header" : local, depth + 1);
      }
    };
  }
}

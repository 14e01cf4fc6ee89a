package dev.verge.logs.dbc;

import dev.verge.logs.bits.BitField.Kind;
import dev.verge.logs.bits.LinearScale;
import dev.verge.logs.dbc.DbcSignal.Range;
import dev.verge.logs.dbc.MessageDraft.SignalDraft;
import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the statements of a DBC file that bear on decoding, and skips the others. */
public final class DbcParser {
  private static final int LARGEST = 64 << 20;
  private static final int MOST_SIGNALS = 500_000;
  private static final int MOST_LABELS = 5_000_000;
  private static final long MOST_ID = 0xFFFF_FFFFL;
  private static final int MOST_BITS = 1 << 20;

  /** The message under which editors keep the signals that are in no frame. */
  private static final String UNSENT = "VECTOR__INDEPENDENT_SIG_MSG";

  private static final String FRAME_FORMAT = "VFrameFormat";

  private final DbcStatements in;
  private final List<MessageDraft> messages = new ArrayList<>();
  // Later statements name a message by its identifier as written, which several may share.
  private final Map<Long, List<MessageDraft>> byId = new HashMap<>();
  private final Map<String, Map<Long, String>> tables = new HashMap<>();
  private final List<String> frameFormats = new ArrayList<>();
  private String defaultFormat = "";
  private String protocol = "";
  private int signals;
  private long labels;

  private DbcParser(String text) {
    in = new DbcStatements(text.replace("\r\n", "\n").replace('\r', '\n'));
  }

  /** The messages in a file's text, given as UTF-8. Errors carry the name of the reading. */
  public static List<DbcMessage> parse(InputStream text, ReadSession file) throws IOException {
    byte[] bytes = text.readNBytes(LARGEST + 1);
    if (bytes.length > LARGEST) {
      throw file.error("a DBC file may have at most " + (LARGEST >> 20) + " MB");
    }
    DbcParser parser = new DbcParser(new String(bytes, StandardCharsets.UTF_8));
    try {
      parser.statements();
    } catch (Fault fault) {
      throw file.error(parser.in.line(), fault.reason());
    }
    if (parser.messages.isEmpty()) {
      throw file.error("it defines no message; a DBC file has a BO_ line for each");
    }
    return parser.messages.stream()
        .filter(message -> !message.name.equals(UNSENT))
        .map(message -> message.finish(parser.isJ1939(message)))
        .toList();
  }

  private void statements() {
    for (String keyword = in.next(); !keyword.isEmpty(); keyword = in.next()) {
      // The list after NS_ has keywords on lines of their own.
      switch (in.hasToken() ? keyword : "") {
        case "BO_" -> message();
        case "SG_" -> signal();
        case "CM_" -> in.skipComment();
        case "VAL_TABLE_" -> tables.put(in.word("the table's name"), labels());
        case "VAL_" -> valueTable();
        case "SIG_VALTYPE_" -> valueType();
        case "SG_MUL_VAL_" -> multiplexing();
        case "BA_DEF_" -> attributeDefinition();
        case "BA_DEF_DEF_" -> attributeDefault();
        case "BA_" -> attribute();
        default -> {}
      }
    }
  }

  /** {@code BO_ 170 WHEEL_SPEEDS: 8 ABS} */
  private void message() {
    long written = id();
    int id = (int) written & 0x1FFF_FFFF;
    boolean extended = written > 0x7FF;
    MessageDraft message =
        new MessageDraft(extended ? id | DbcMessage.EXTENDED : id, in.word("the message's name"));
    in.expect(':');
    messages.add(message);
    List<MessageDraft> alike = byId.computeIfAbsent(written, unused -> new ArrayList<>());
    alike.add(message);
    if (alike.size() > 16 || messages.size() > MOST_SIGNALS) {
      throw new Fault("there are over 16 messages with this identifier, or too many in all");
    }
  }

  /** {@code SG_ speed m2 : 7|16@0+ (0.01,-67.67) [0|250] "km/h" ECU} */
  private void signal() {
    if (messages.isEmpty() || ++signals > MOST_SIGNALS) {
      throw new Fault(
          messages.isEmpty()
              ? "a signal stands before the first message"
              : "there are more than " + MOST_SIGNALS + " signals");
    }
    MessageDraft message = messages.getLast();
    SignalDraft signal = new SignalDraft(in.word("the signal's name"));
    if (!in.sees(':')) {
      multiplexMark(in.word("':'"), signal, message);
    }
    in.expect(':');
    signal.start = (int) in.whole("the start bit", MOST_BITS);
    in.expect('|');
    signal.bits = (int) in.whole("the length", MOST_BITS);
    in.expect('@');
    String form = in.word("the byte order");
    form += form.length() == 1 && !in.sees('(') ? in.word("the sign") : "";
    if (!List.of("0+", "0-", "1+", "1-").contains(form)) {
      throw new Fault("expected 0+, 0-, 1+ or 1- after '@' but found " + Fault.quote(form));
    }
    signal.bigEndian = form.startsWith("0");
    signal.kind = form.endsWith("-") ? Kind.SIGNED : Kind.UNSIGNED;
    in.expect('(');
    double factor = in.number("the factor");
    in.expect(',');
    double offset = in.number("the offset");
    in.expect(')');
    if (!Double.isFinite(factor) || !Double.isFinite(offset)) {
      throw new Fault("the factor or offset is too large");
    }
    signal.scale = new LinearScale(factor, offset);
    in.expect('[');
    signal.min = in.number("the minimum");
    in.expect('|');
    signal.max = in.number("the maximum");
    in.expect(']');
    signal.unit = in.string("the unit").strip();
    if (signal.unit.contains("\n")) {
      throw new Fault("the unit's quote does not close on its line");
    }
    signal.definedTwice = message.signals.put(signal.name, signal) != null;
  }

  /** {@code M} marks a multiplexer, {@code m2} a signal that it selects, and {@code m2M} both. */
  private static void multiplexMark(String mark, SignalDraft signal, MessageDraft message) {
    if (mark.equals("M") || mark.equals("m")) {
      message.multiplexers.add(signal);
    } else if (mark.startsWith("m")) {
      String digits = mark.substring(1, mark.length() - (mark.endsWith("M") ? 1 : 0));
      long value = DbcStatements.whole(digits, "the multiplexer's value", Long.MAX_VALUE);
      signal.ranges.add(new Range(value, value));
    } else {
      throw new Fault("expected ':' but found " + Fault.quote(mark));
    }
  }

  /** {@code VAL_ 956 GEAR 0 "D" 32 "P";} Without an identifier, it is not about a signal. */
  private void valueTable() {
    String first = in.word("the message's identifier");
    if (!Character.isDigit(first.charAt(0))) {
      return;
    }
    List<SignalDraft> named = signalsOf(DbcStatements.whole(first, "the identifier", MOST_ID));
    Map<Long, String> table = labels();
    labels += (long) table.size() * named.size();
    if (labels > MOST_LABELS) {
      throw new Fault("the value tables have more than " + MOST_LABELS + " entries");
    }
    named.forEach(signal -> signal.labels = table);
  }

  /** Pairs of a value and its label, or the name of a table of them. */
  private Map<Long, String> labels() {
    Map<Long, String> table = new HashMap<>();
    while (in.hasToken()) {
      String word = in.word("a value");
      if (table.isEmpty() && !in.hasToken() && tables.containsKey(word)) {
        return tables.get(word);
      }
      try {
        String digits = word.endsWith(".0") ? word.substring(0, word.length() - 2) : word;
        table.put(new BigInteger(digits).longValue(), in.string("a label").strip());
      } catch (NumberFormatException e) {
        throw new Fault("expected a whole number but found " + Fault.quote(word));
      }
    }
    return table;
  }

  /** {@code SIG_VALTYPE_ 170 speed : 1;} */
  private void valueType() {
    List<SignalDraft> named = signalsOf(id());
    in.takes(':');
    if (in.whole("the value type", 2) > 0) {
      named.forEach(signal -> signal.kind = Kind.FLOAT);
    }
  }

  /** {@code SG_MUL_VAL_ 170 speed page 2-2, 5-7;} */
  private void multiplexing() {
    List<SignalDraft> named = signalsOf(id());
    String multiplexer = in.word("the multiplexer's name");
    List<Range> ranges = new ArrayList<>();
    do {
      StringBuilder range = new StringBuilder(in.word("a range"));
      while (in.hasToken() && !in.sees(',')) {
        range.append(in.word("a range"));
      }
      int dash = range.indexOf("-");
      if (dash < 0) {
        throw new Fault("expected a range such as 2-5 but found " + Fault.quote(range.toString()));
      }
      ranges.add(
          new Range(
              DbcStatements.whole(range.substring(0, dash), "a range's start", Long.MAX_VALUE),
              DbcStatements.whole(range.substring(dash + 1), "a range's end", Long.MAX_VALUE)));
    } while (in.takes(','));
    for (SignalDraft signal : named) {
      if (!multiplexer.equals(signal.multiplexer)) {
        signal.ranges = new ArrayList<>();
      }
      signal.multiplexer = multiplexer;
      signal.ranges.addAll(ranges);
    }
  }

  /** {@code BA_DEF_ BO_ "VFrameFormat" ENUM "StandardCAN","J1939PG";} */
  private void attributeDefinition() {
    if (!in.sees('"')
        && in.word("the kind of object").equals("BO_")
        && value().equals(FRAME_FORMAT)
        && in.word("the attribute's type").equals("ENUM")) {
      do {
        frameFormats.add(value());
      } while (in.takes(','));
    }
  }

  private void attributeDefault() {
    switch (value()) {
      case FRAME_FORMAT -> defaultFormat = value();
      case "ProtocolType" -> protocol = protocol.isEmpty() ? value() : protocol;
      default -> {}
    }
  }

  /** Names of over 32 letters are cut short in their statements, and given whole as attributes. */
  private void attribute() {
    switch (value()) {
      case "ProtocolType" -> protocol = in.sees('"') ? value() : protocol;
      case FRAME_FORMAT -> {
        List<MessageDraft> named = in.word("BO_").equals("BO_") ? messagesOf(id()) : List.of();
        String format = value();
        named.forEach(message -> message.frameFormat = format);
      }
      case "SystemMessageLongSymbol" -> {
        List<MessageDraft> named = in.word("BO_").equals("BO_") ? messagesOf(id()) : List.of();
        String name = value();
        named.forEach(message -> message.name = name);
      }
      case "SystemSignalLongSymbol" -> {
        List<SignalDraft> named = in.word("SG_").equals("SG_") ? signalsOf(id()) : List.of();
        String name = value();
        named.forEach(signal -> signal.name = name);
      }
      default -> {}
    }
  }

  private boolean isJ1939(MessageDraft message) {
    String format = formatName(Objects.requireNonNullElse(message.frameFormat, defaultFormat));
    return (message.id & DbcMessage.EXTENDED) != 0
        && (format.startsWith("J1939")
            || (message.frameFormat == null && protocol.equals("J1939")));
  }

  /** An attribute gives a frame format by its place in the list, and a default by its name. */
  private String formatName(String value) {
    for (int index = 0; index < Math.min(frameFormats.size(), 32); index++) {
      if (value.equals(Integer.toString(index))) {
        return frameFormats.get(index);
      }
    }
    // This is its place in the list that Vector's tools use.
    return frameFormats.isEmpty() && value.equals("3") ? "J1939PG" : value;
  }

  private String value() {
    return in.sees('"') ? in.string("a value") : in.word("a value");
  }

  private long id() {
    return in.whole("the identifier", MOST_ID);
  }

  private List<MessageDraft> messagesOf(long id) {
    return byId.getOrDefault(id, List.of());
  }

  /** Reads a signal's name, and finds it in the messages with an identifier. */
  private List<SignalDraft> signalsOf(long id) {
    String name = in.word("the signal's name");
    return messagesOf(id).stream().flatMap(it -> Stream.ofNullable(it.signals.get(name))).toList();
  }
}

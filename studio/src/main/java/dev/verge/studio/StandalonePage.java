package dev.verge.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A page that needs nothing else: its styles, scripts and data are all inside it. */
public final class StandalonePage {
  private static final List<String> REPORT =
      List.of(
          "dom",
          "figures",
          "axis",
          "band",
          "plot",
          "tracks",
          "why",
          "scene",
          "overhead",
          "requirement",
          "run",
          "findings",
          "theme");
  private static final List<String> STUDIO =
      List.of(
          "api",
          "drafts",
          "language",
          "editor",
          "inputs",
          "signals",
          "analysis",
          "automata",
          "verdicts",
          "live",
          "liverun",
          "tabs");

  /** The editor's libraries: the name under which each is imported, and its file. */
  private static final Map<String, String> EDITOR = new TreeMap<>();

  static {
    for (String name : List.of("state", "view", "language", "commands", "autocomplete", "lint")) {
      EDITOR.put("@codemirror/" + name, name + "/index.js");
    }
    EDITOR.put("@lezer/common", "common/index.js");
    EDITOR.put("@lezer/highlight", "highlight/index.js");
    EDITOR.put("@marijn/find-cluster-break", "find-cluster-break/index.js");
    EDITOR.put("style-mod", "style-mod/style-mod.js");
    EDITOR.put("w3c-keyname", "w3c-keyname/index.js");
    EDITOR.put("crelt", "crelt/index.js");
  }

  private StandalonePage() {}

  /** Writes the report of some findings, which are JSON in UTF-8. */
  public static void report(byte[] findings, OutputStream out) throws IOException {
    // In JSON a '<' can only be inside a string, where its escape means the same.
    String data = new String(findings, UTF_8).replace("<", "\\u003c");
    String body = "<script type=\"application/json\" id=\"findings\">" + data + "</script>";
    String nonce = UUID.nameUUIDFromBytes(findings).toString();
    List<String> modules = Stream.concat(REPORT.stream(), Stream.of("matrix", "evidence")).toList();
    out.write(page("report", modules, Map.of(), "'none'", nonce, body));
  }

  public static byte[] studio() throws IOException {
    List<String> modules = Stream.concat(REPORT.stream(), STUDIO.stream()).toList();
    String nonce = UUID.randomUUID().toString();
    return page("studio", modules, EDITOR, "'self'", nonce, text("web/studio.html"));
  }

  private static byte[] page(
      String main,
      List<String> modules,
      Map<String, String> libraries,
      String connect,
      String nonce,
      String body)
      throws IOException {
    List<String> imports = new ArrayList<>(List.of(module("uplot", "lib/uplot/uPlot.esm.js")));
    for (Map.Entry<String, String> library : libraries.entrySet()) {
      imports.add(module(library.getKey(), "lib/" + library.getValue()));
    }
    for (String name : modules) {
      imports.add(module("verge/" + name, "web/" + name + ".js"));
    }
    String styles = text("lib/uplot/uPlot.min.css") + text("web/report.css");
    return text("web/page.html")
        .formatted(
            nonce,
            connect,
            main,
            text("lib/uplot/LICENSE"),
            styles + text(libraries.isEmpty() ? "web/evidence.css" : "web/studio.css"),
            String.join(",\n", imports),
            body,
            text("web/" + main + ".js"))
        .getBytes(UTF_8);
  }

  /** An entry of the import map. */
  private static String module(String name, String file) throws IOException {
    byte[] source = (text(file) + "\n//# sourceURL=" + file).getBytes(UTF_8);
    return "\"%s\": \"data:text/javascript;base64,%s\""
        .formatted(name, Base64.getEncoder().encodeToString(source));
  }

  private static String text(String resource) throws IOException {
    try (InputStream in = StandalonePage.class.getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(in, resource).readAllBytes(), UTF_8);
    }
  }
}

package dev.verge.studio.explain;

import dev.verge.engine.automata.AutomatonGraph;
import dev.verge.runner.report.TerminalStyle;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkEdgeSection;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;

/** A picture of an automaton. A marked state has a double border. */
public record SvgWriter(XMLStreamWriter xml) {
  private static final String STYLE =
      "text{font:12px monospace;dominant-baseline:central}"
          + "rect{fill:white;stroke:black}.dot{fill:black}.page{stroke:none}"
          + "polyline{fill:none;stroke:#555;marker-end:url(#arrow)}";

  public static String write(String title, AutomatonGraph graph) {
    ElkNode layout = GraphLayout.of(graph);
    StringWriter out = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      new SvgWriter(xml).page(TerminalStyle.harmless(title + ": " + graph.remark()), graph, layout);
      xml.close();
    } catch (XMLStreamException impossible) {
      throw new AssertionError("a string takes any text", impossible);
    }
    return out + "\n";
  }

  private void page(String caption, AutomatonGraph graph, ElkNode layout)
      throws XMLStreamException {
    double margin = GraphLayout.LINE_HEIGHT;
    double width =
        Math.max(layout.getWidth(), caption.length() * GraphLayout.LETTER_WIDTH + 2 * margin);
    double height = layout.getHeight() + 2 * margin;
    open("svg", "width", width, "height", height, "viewBox", "0 0 " + width + " " + height);
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    element("title", caption);
    element("style", STYLE);
    open(
        "marker",
        "id",
        "arrow",
        "markerWidth",
        8,
        "markerHeight",
        8,
        "refX",
        8,
        "refY",
        4,
        "orient",
        "auto");
    element("path", "", "d", "M0 0L8 4L0 8z", "fill", "#555");
    xml.writeEndElement();
    element("rect", "", "class", "page", "width", width, "height", height);
    element("text", caption, "x", margin, "y", height - margin);
    for (ElkEdge edge : layout.getContainedEdges()) {
      edge(edge);
    }
    for (int index = 0; index < layout.getChildren().size(); index++) {
      ElkNode node = layout.getChildren().get(index);
      boolean state = index < graph.states().size();
      box(node, 0, state ? "state" : "dot");
      if (state && graph.states().get(index).marked()) {
        box(node, 3, "marked");
      }
      for (ElkLabel label : node.getLabels()) {
        element(
            "text",
            label.getText(),
            "x",
            node.getX() + margin,
            "y",
            node.getY() + node.getHeight() / 2);
      }
    }
    xml.writeEndElement();
  }

  private void box(ElkNode node, double inset, String kind) throws XMLStreamException {
    open(
        "rect",
        "class",
        kind,
        "x",
        node.getX() + inset,
        "y",
        node.getY() + inset,
        "rx",
        10 - inset);
    attributes("width", node.getWidth() - 2 * inset, "height", node.getHeight() - 2 * inset);
    xml.writeEndElement();
  }

  private void edge(ElkEdge edge) throws XMLStreamException {
    for (ElkEdgeSection section : edge.getSections()) {
      StringBuilder points = new StringBuilder(section.getStartX() + "," + section.getStartY());
      section.getBendPoints().forEach(bend -> points.append(" " + bend.getX() + "," + bend.getY()));
      element("polyline", "", "points", points + " " + section.getEndX() + "," + section.getEndY());
    }
    for (ElkLabel label : edge.getLabels()) {
      element(
          "text", label.getText(), "x", label.getX(), "y", label.getY() + label.getHeight() / 2);
    }
  }

  private void element(String name, String text, Object... attributes) throws XMLStreamException {
    open(name, attributes);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }

  private void open(String name, Object... attributes) throws XMLStreamException {
    xml.writeStartElement(name);
    attributes(attributes);
  }

  /** Takes names and values in turn. */
  private void attributes(Object... pairs) throws XMLStreamException {
    for (int at = 0; at < pairs.length; at += 2) {
      xml.writeAttribute(pairs[at].toString(), pairs[at + 1].toString());
    }
  }
}

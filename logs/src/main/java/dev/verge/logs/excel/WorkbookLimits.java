package dev.verge.logs.excel;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.text.BlockSplitter;
import dev.verge.logs.values.Fault;
import java.io.InputStream;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a workbook that would fill the heap, before the library reads it. The library makes room
 * for any column or shared text that a cell names, and keeps a whole row and all shared texts and
 * styles.
 */
final class WorkbookLimits {
  private static final long MOST_KEPT_BYTES = 256L << 20;
  private static final int ELEMENT_BYTES = 64;

  /** Twice Excel's own limit. A shared formula is copied into each cell of a row. */
  private static final int LONGEST_FORMULA = 1 << 14;

  private static final Pattern CELL_ADDRESS = Pattern.compile("\\$?[A-Za-z]{0,3}\\$?\\d*");
  private static final Set<String> KEPT = Set.of("si", "xf", "numFmt", "sheet", "Relationship");

  private final XMLInputFactory factory = XMLInputFactory.newFactory();
  private long keptBytes;
  private int sharedTexts;
  private int lastSharedText = -1;

  /**
   * The bytes read since the start of the present row or kept element, or outside them of the last
   * tag.
   */
  private long pieceBytes;

  WorkbookLimits() {
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
  }

  void scan(InputStream part, ReadSession reading) {
    InputStream counted =
        new ProxyInputStream(part) {
          @Override
          protected void afterRead(int count) {
            reading.addBytesRead(0);
            pieceBytes += count;
            if (pieceBytes > BlockSplitter.LONGEST_ROW) {
              throw new Fault(
                  "it has a row or text of over " + (BlockSplitter.LONGEST_ROW >> 20) + " MB");
            }
          }
        };
    int depth = 0;
    boolean kept = false;
    boolean shared = false;
    try {
      for (XMLStreamReader xml = factory.createXMLStreamReader(counted); xml.hasNext(); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT) {
          String name = xml.getLocalName();
          if (name.equals("c") && depth > 0) {
            checkAddress(xml.getAttributeValue(null, "r"));
            shared = "s".equals(xml.getAttributeValue(null, "t"));
          } else if (name.equals("v") && shared) {
            String index = xml.getElementText();
            lastSharedText =
                Math.max(lastSharedText, index.isEmpty() ? -1 : Integer.parseInt(index));
          } else if (name.equals("f") && depth > 0) {
            checkFormula(xml.getAttributeValue(null, "ref") != null, xml.getElementText());
          } else if (KEPT.contains(name)) {
            kept = true;
            sharedTexts += name.equals("si") ? 1 : 0;
            keep(ELEMENT_BYTES);
          }
          depth += xml.isStartElement() && (depth > 0 || kept || name.equals("row")) ? 1 : 0;
        } else if (xml.isEndElement() && depth > 0) {
          depth--;
        }
        if (depth == 0 && (xml.isStartElement() || xml.isEndElement())) {
          keep(kept ? pieceBytes : 0);
          pieceBytes = 0;
          kept = false;
          shared = false;
        }
      }
    } catch (XMLStreamException | NumberFormatException e) {
      // A part that is not XML, such as a picture, is never read.
      if (depth > 0) {
        throw new Fault("it is damaged: " + Fault.quote(String.valueOf(e.getMessage())));
      }
    }
  }

  private static void checkAddress(@Nullable String address) {
    if (address != null && !CELL_ADDRESS.matcher(address).matches()) {
      throw new Fault("it has a cell that lies outside any sheet");
    }
  }

  private void checkFormula(boolean shared, String formula) {
    if (formula.length() > LONGEST_FORMULA) {
      throw new Fault("it has a formula of over " + LONGEST_FORMULA + " characters");
    }
    keep(shared ? 4 * ELEMENT_BYTES + formula.length() : 0);
  }

  private void keep(long bytes) {
    keptBytes += bytes;
    if (keptBytes > MOST_KEPT_BYTES) {
      throw new Fault(
          "its shared texts, formulas and styles take over "
              + (MOST_KEPT_BYTES >> 20)
              + " MB; save the sheet as CSV");
    }
  }

  /** Is called when all parts have been scanned. */
  void checkSharedTexts() {
    if (lastSharedText >= sharedTexts) {
      throw new Fault("it is damaged: a cell names a shared text that it does not have");
    }
  }
}

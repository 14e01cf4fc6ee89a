package dev.verge.logs.excel;

import dev.verge.logs.rows.ReadSession;
import dev.verge.logs.values.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * A workbook as a ZIP file. The library neither verifies its checksums nor limits its expansion.
 */
final class WorkbookArchive {
  private static final long FREE_BYTES = 128L << 20;
  private static final long MOST_RATIO = 500;

  private WorkbookArchive() {}

  /** Reads every part, and returns whether one holds styles, which tell dates from numbers. */
  static boolean verify(Path path, long size, ReadSession reading) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long expanded = 0;
    boolean styles = false;
    try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
      for (ZipEntry part : Collections.list(zip.entries())) {
        styles |= part.getName().toLowerCase(Locale.ROOT).matches(".*style.*\\.xml");
        CRC32 crc = new CRC32();
        try (InputStream in = zip.getInputStream(part)) {
          for (int count; (count = in.read(buffer)) >= 0; expanded += count) {
            limit(expanded, size);
            reading.addBytesRead(0);
            crc.update(buffer, 0, count);
          }
        }
        if (crc.getValue() != part.getCrc()) {
          throw new Fault("it is damaged: " + Fault.quote(part.getName()) + " fails its checksum");
        }
      }
      WorkbookLimits limits = new WorkbookLimits();
      for (ZipEntry part : Collections.list(zip.entries())) {
        try (InputStream in = zip.getInputStream(part)) {
          limits.scan(in, reading);
        }
      }
      limits.checkSharedTexts();
      return styles;
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new Fault(
          "it is not a whole .xlsx workbook: it is cut short, damaged, protected by a password, or"
              + " in the older .xls format");
    }
  }

  /** Refuses a file of some size that has expanded to so many bytes. */
  static void limit(long expanded, long size) {
    if (expanded > FREE_BYTES && expanded / MOST_RATIO > size) {
      throw new Fault("it expands to over " + MOST_RATIO + " times its size");
    }
  }
}

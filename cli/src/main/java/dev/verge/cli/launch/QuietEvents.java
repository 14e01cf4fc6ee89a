package dev.verge.cli.launch;

import java.io.IOException;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * Marks jars' Flight Recorder events {@code @Registered(false)}. Otherwise the first one that the
 * Parquet library makes sets up the recorder's metadata, with no recording on, and the class cache
 * cannot hold that work.
 */
public final class QuietEvents {
  private QuietEvents() {}

  /** The arguments are the jars. */
  public static void main(String[] jars) throws IOException {
    Jars.rewrite(jars, type -> "jdk/jfr/Event".equals(type.getSuperName()), QuietEvents::marked);
  }

  private static byte[] marked(ClassReader event) {
    ClassWriter writer = new ClassWriter(0);
    event.accept(writer, 0);
    AnnotationVisitor registered = writer.visitAnnotation("Ljdk/jfr/Registered;", true);
    registered.visit("value", false);
    registered.visitEnd();
    return writer.toByteArray();
  }
}

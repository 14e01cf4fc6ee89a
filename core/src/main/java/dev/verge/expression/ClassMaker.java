package dev.verge.expression;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V21;

import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Generates a subclass in its base's package. It is unloaded when nothing refers to it. */
public final class ClassMaker<T> {
  private final MethodHandles.Lookup lookup;
  private final Class<T> base;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

  /** The lookup is from the base's package. */
  public ClassMaker(MethodHandles.Lookup lookup, Class<T> base) {
    this.lookup = lookup;
    this.base = base;
    writer.visit(
        V21, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name(), null, Type.getInternalName(base), null);
    MethodVisitor constructor = method("<init>", "()V");
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, Type.getInternalName(base), "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(0, 0);
  }

  /** The name by which the class's code refers to it. */
  public String name() {
    return Type.getInternalName(base) + "Generated";
  }

  public MethodVisitor method(String name, String descriptor) {
    return writer.visitMethod(ACC_PUBLIC, name, descriptor, null, null);
  }

  /** Loads the class and returns an instance. */
  public T make() {
    try {
      Class<?> made = lookup.defineHiddenClass(writer.toByteArray(), true).lookupClass();
      return made.asSubclass(base).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load generated code", e);
    }
  }
}

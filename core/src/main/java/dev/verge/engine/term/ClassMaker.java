package dev.verge.engine.term;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V21;

import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.WeakHashMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Generates a subclass in its base's package. Equal code shares one class, so that the JIT compiles
 * it once; a class is unloaded when it has no instance left.
 */
public final class ClassMaker<T> {
  /** By their code, which each keeps as its class data. */
  private static final Map<ByteBuffer, WeakReference<Class<?>>> MADE = new WeakHashMap<>();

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

  public void field(String name, Class<?> type) {
    writer.visitField(0, name, Type.getDescriptor(type), null, null);
  }

  /** Loads the class and returns an instance. */
  public T make() {
    try {
      return load(writer.toByteArray()).asSubclass(base).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot load generated code", e);
    }
  }

  private Class<?> load(byte[] bytes) throws IllegalAccessException {
    ByteBuffer code = ByteBuffer.wrap(bytes);
    synchronized (MADE) {
      WeakReference<Class<?>> known = MADE.get(code);
      Class<?> made = known == null ? null : known.get();
      if (made == null) {
        made = lookup.defineHiddenClassWithClassData(bytes, code, true).lookupClass();
        MADE.remove(code);
        MADE.put(code, new WeakReference<>(made));
      }
      return made;
    }
  }
}

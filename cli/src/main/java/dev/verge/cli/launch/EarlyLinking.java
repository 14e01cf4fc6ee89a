package dev.verge.cli.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes out, as plain methods, the switches on types and the records' {@code equals} and {@code
 * hashCode}. The JVM would generate each at its first call in every run: its class cache holds none
 * of them.
 */
public final class EarlyLinking extends ClassVisitor {
  private static final int HELPER =
      Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

  private record Helper(String name, String descriptor, Consumer<MethodVisitor> body) {}

  private final ClassReader source;
  private final List<Helper> helpers = new ArrayList<>();

  private EarlyLinking(ClassReader source, ClassWriter target) {
    super(Opcodes.ASM9, target);
    this.source = source;
  }

  /** The arguments are the jars. */
  public static void main(String[] jars) throws IOException {
    Jars.rewrite(jars, type -> true, EarlyLinking::linked);
  }

  static byte[] linked(ClassReader reader) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    reader.accept(new EarlyLinking(reader, writer), 0);
    return writer.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] thrown) {
    return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
      @Override
      public void visitInvokeDynamicInsn(
          String call, String type, Handle linker, Object... constants) {
        Consumer<MethodVisitor> body = body(call, type, linker, List.of(constants));
        if (body == null) {
          super.visitInvokeDynamicInsn(call, type, linker, constants);
          return;
        }
        Helper helper = new Helper(call + "$linked$" + helpers.size(), type, body);
        helpers.add(helper);
        boolean inInterface = (source.getAccess() & Opcodes.ACC_INTERFACE) != 0;
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, source.getClassName(), helper.name(), type, inInterface);
      }
    };
  }

  /** Null for a call that stays dynamic. */
  private @Nullable Consumer<MethodVisitor> body(
      String call, String type, Handle linker, List<Object> constants) {
    if (linker.getOwner().equals("java/lang/runtime/SwitchBootstraps")
        && call.equals("typeSwitch")
        && type.startsWith("(L")
        && constants.stream()
            .allMatch(label -> label instanceof Type kind && kind.getSort() == Type.OBJECT)) {
      return code ->
          LinkedCalls.typeSwitch(code, constants.stream().map(Type.class::cast).toList());
    }
    if (linker.getOwner().equals("java/lang/runtime/ObjectMethods") && !call.equals("toString")) {
      List<Handle> fields = constants.stream().skip(2).map(Handle.class::cast).toList();
      return call.equals("equals")
          ? code -> LinkedCalls.equality(code, source.getClassName(), fields)
          : code -> LinkedCalls.hash(code, fields);
    }
    return null;
  }

  @Override
  public void visitEnd() {
    for (Helper helper : helpers) {
      MethodVisitor code =
          super.visitMethod(HELPER, helper.name(), helper.descriptor(), null, null);
      code.visitCode();
      helper.body().accept(code);
      code.visitMaxs(0, 0);
      code.visitEnd();
    }
    super.visitEnd();
  }
}

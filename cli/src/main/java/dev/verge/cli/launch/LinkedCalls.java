package dev.verge.cli.launch;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;

import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Bodies of static methods that do what {@code java.lang.runtime}'s generated ones do. */
final class LinkedCalls {
  /** The class whose static {@code compare} and {@code hashCode} take each primitive. */
  private static final Map<String, String> BOXES =
      Map.of(
          "Z",
          "Boolean",
          "B",
          "Byte",
          "C",
          "Character",
          "S",
          "Short",
          "I",
          "Integer",
          "J",
          "Long",
          "F",
          "Float",
          "D",
          "Double");

  private LinkedCalls() {}

  /** Of a value and an index: the first case from there on that fits; -1 for null. */
  static void typeSwitch(MethodVisitor code, List<Type> cases) {
    Label present = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitJumpInsn(IFNONNULL, present);
    give(code, -1);
    arrive(code, present);
    for (int index = 0; index < cases.size(); index++) {
      Label next = new Label();
      code.visitVarInsn(ILOAD, 1);
      code.visitLdcInsn(index);
      code.visitJumpInsn(IF_ICMPGT, next);
      code.visitVarInsn(ALOAD, 0);
      code.visitTypeInsn(INSTANCEOF, cases.get(index).getInternalName());
      code.visitJumpInsn(IFEQ, next);
      give(code, index);
      arrive(code, next);
    }
    give(code, cases.size());
  }

  /** Of a record and any object. */
  static void equality(MethodVisitor code, String record, List<Handle> fields) {
    Label other = new Label();
    Label different = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitVarInsn(ALOAD, 1);
    code.visitJumpInsn(IF_ACMPNE, other);
    give(code, 1);
    arrive(code, other);
    code.visitVarInsn(ALOAD, 1);
    code.visitTypeInsn(INSTANCEOF, record);
    code.visitJumpInsn(IFEQ, different);
    for (Handle field : fields) {
      read(code, 0, field);
      read(code, 1, field);
      String box = BOXES.get(field.getDesc());
      if (box == null) {
        call(code, "java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        code.visitJumpInsn(IFEQ, different);
      } else {
        call(code, "java/lang/" + box, "compare", "(" + field.getDesc().repeat(2) + ")I");
        code.visitJumpInsn(IFNE, different);
      }
    }
    give(code, 1);
    arrive(code, different);
    give(code, 0);
  }

  /** Of a record. */
  static void hash(MethodVisitor code, List<Handle> fields) {
    code.visitLdcInsn(0);
    for (Handle field : fields) {
      code.visitLdcInsn(31);
      code.visitInsn(IMUL);
      read(code, 0, field);
      String box = BOXES.get(field.getDesc());
      if (box == null) {
        call(code, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
      } else {
        call(code, "java/lang/" + box, "hashCode", "(" + field.getDesc() + ")I");
      }
      code.visitInsn(IADD);
    }
    code.visitInsn(IRETURN);
  }

  private static void read(MethodVisitor code, int argument, Handle field) {
    code.visitVarInsn(ALOAD, argument);
    code.visitTypeInsn(CHECKCAST, field.getOwner());
    code.visitFieldInsn(GETFIELD, field.getOwner(), field.getName(), field.getDesc());
  }

  private static void call(MethodVisitor code, String owner, String name, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
  }

  private static void give(MethodVisitor code, int value) {
    code.visitLdcInsn(value);
    code.visitInsn(IRETURN);
  }

  private static void arrive(MethodVisitor code, Label label) {
    code.visitLabel(label);
    code.visitFrame(F_SAME, 0, null, 0, null);
  }
}

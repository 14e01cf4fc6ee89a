package dev.verge.engine.term;

import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.Arrays;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes a method that is a straight sequence of calls to hand-written helpers. */
public final class GeneratedMethod {
  /** An expression: its type, and the code that puts it on the stack. */
  public record Value(Type type, Consumer<MethodVisitor> code) {
    public static Value of(int constant) {
      return new Value(Type.INT_TYPE, code -> code.visitLdcInsn(constant));
    }

    public static Value of(long constant) {
      return new Value(Type.LONG_TYPE, code -> code.visitLdcInsn(constant));
    }

    public Value field(String name, Class<?> fieldType) {
      return new Value(
          Type.getType(fieldType),
          code.andThen(
              it ->
                  it.visitFieldInsn(
                      GETFIELD, type.getInternalName(), name, Type.getDescriptor(fieldType))));
    }

    public Value as(Class<?> supertype) {
      return new Value(Type.getType(supertype), code);
    }

    /** An element of an array. */
    public Value at(Value index) {
      Type element = type.getElementType();
      return new Value(
          element, code.andThen(index.code).andThen(it -> it.visitInsn(element.getOpcode(IALOAD))));
    }

    /** An operation on two of a kind, by its opcode for ints. */
    public Value with(int opcode, Value other) {
      return new Value(
          type, code.andThen(other.code).andThen(it -> it.visitInsn(type.getOpcode(opcode))));
    }

    /** A method of {@link Math} on two of a kind. */
    public Value math(String method, Value other) {
      String descriptor = Type.getMethodDescriptor(type, type, type);
      return new Value(
          type,
          code.andThen(other.code)
              .andThen(
                  it ->
                      it.visitMethodInsn(
                          INVOKESTATIC, "java/lang/Math", method, descriptor, false)));
    }

    /** A call of one of its class's methods. */
    public Value call(Class<?> result, String method, Value... arguments) {
      Type[] types = Arrays.stream(arguments).map(Value::type).toArray(Type[]::new);
      String descriptor = Type.getMethodDescriptor(Type.getType(result), types);
      return new Value(
          Type.getType(result),
          it -> {
            code.accept(it);
            Arrays.stream(arguments).forEach(argument -> argument.code.accept(it));
            it.visitMethodInsn(INVOKEVIRTUAL, type.getInternalName(), method, descriptor, false);
          });
    }
  }

  public final Value self;
  private final MethodVisitor code;
  private final Value[] parameters;
  private int locals;

  /** Starts a method with no result. */
  public GeneratedMethod(ClassMaker<?> maker, String name, Class<?>... parameterTypes) {
    Type[] types = Arrays.stream(parameterTypes).map(Type::getType).toArray(Type[]::new);
    code = maker.method(name, Type.getMethodDescriptor(Type.VOID_TYPE, types));
    self = newLocal(Type.getObjectType(maker.name()));
    parameters = Arrays.stream(types).map(this::newLocal).toArray(Value[]::new);
  }

  public Value parameter(int index) {
    return parameters[index];
  }

  /** Computes an expression now, and gives the local that holds it. */
  public Value keep(Value value) {
    value.code.accept(code);
    code.visitVarInsn(value.type.getOpcode(ISTORE), locals);
    return newLocal(value.type);
  }

  /** Calls a method with no result. */
  public void call(Value target, String method, Value... arguments) {
    target.call(void.class, method, arguments).code.accept(code);
  }

  public void store(Value array, Value index, Value value) {
    array.code.andThen(index.code).andThen(value.code).accept(code);
    code.visitInsn(value.type.getOpcode(IASTORE));
  }

  /** Stores in a field of the generated class. */
  public void set(String field, Value value) {
    self.code.andThen(value.code).accept(code);
    code.visitFieldInsn(PUTFIELD, self.type.getInternalName(), field, value.type.getDescriptor());
  }

  public void end() {
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private Value newLocal(Type type) {
    int local = locals;
    locals += type.getSize();
    return new Value(type, it -> it.visitVarInsn(type.getOpcode(ILOAD), local));
  }
}

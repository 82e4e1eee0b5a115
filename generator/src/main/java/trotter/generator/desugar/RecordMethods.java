package trotter.generator.desugar;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the {@code equals} and {@code hashCode} that {@link java.lang.runtime.ObjectMethods} would make for a record. */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);

    private RecordMethods() {}

    /** Replaces a method's whole body, if the call site is that of one of these. */
    static boolean rewrite(MethodNode method, InvokeDynamicInsnNode site) {
        if (!site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods") || site.name.equals("toString")) {
            return false;
        }
        method.instructions.clear();
        method.localVariables.clear();
        GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
        // The record's class and the names of its fields come first.
        List<Handle> fields =
                Arrays.stream(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
        if (site.name.equals("equals")) {
            writeEquals(code, (Type) site.bsmArgs[0], fields);
        } else {
            writeHashCode(code, fields);
        }
        return true;
    }

    private static void writeEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label differs = new Label();
        Label equal = new Label();
        code.loadThis();
        code.loadArg(0);
        code.ifCmp(record, GeneratorAdapter.EQ, equal);
        code.loadArg(0);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        for (Handle field : fields) {
            code.loadThis();
            loadBoxed(code, field);
            code.loadArg(0);
            code.checkCast(record);
            loadBoxed(code, field);
            code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            code.ifZCmp(GeneratorAdapter.EQ, differs);
        }
        for (Label label : List.of(equal, differs)) {
            code.mark(label);
            code.visitFrame(
                    Opcodes.F_NEW, 2, new Object[] {record.getInternalName(), "java/lang/Object"}, 0, new Object[0]);
            code.push(label == equal);
            code.returnValue();
        }
    }

    private static void writeHashCode(GeneratorAdapter code, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            loadBoxed(code, field);
            code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    /** A box compares and hashes as a record's number does, also if that is NaN. */
    private static void loadBoxed(GeneratorAdapter code, Handle field) {
        code.visitFieldInsn(Opcodes.GETFIELD, field.getOwner(), field.getName(), field.getDesc());
        code.valueOf(Type.getType(field.getDesc()));
    }
}

package trotter.generator.desugar;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Writes the class that {@link java.lang.invoke.LambdaMetafactory} would make for a call site. */
final class LambdaClass {
    /** The static method that takes the captured values, and so has the call site's type. */
    static final String FACTORY = "create$";

    private static final Type OBJECT = Type.getType(Object.class);
    private static final String INSTANCE = "INSTANCE";

    private final ClassNode node = new ClassNode();
    private final InvokeDynamicInsnNode site;
    private final Type self;
    private final Type[] captured;
    private final Method constructor;

    private LambdaClass(String name, InvokeDynamicInsnNode site) {
        this.site = site;
        self = Type.getObjectType(name);
        captured = Type.getArgumentTypes(site.desc);
        constructor = new Method("<init>", Type.VOID_TYPE, captured);
        node.name = name;
        node.access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
        node.superName = OBJECT.getInternalName();
        node.interfaces.add(Type.getReturnType(site.desc).getInternalName());
    }

    static ClassNode of(String name, InvokeDynamicInsnNode site) {
        LambdaClass lambda = new LambdaClass(name, site);
        lambda.writeConstructor();
        lambda.writeFactory();
        lambda.writeCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
        return lambda.node;
    }

    private void writeConstructor() {
        GeneratorAdapter code = method(ACC_PRIVATE, constructor);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            node.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();
    }

    /** A lambda that captures nothing has one instance. */
    private void writeFactory() {
        GeneratorAdapter factory = method(ACC_STATIC, new Method(FACTORY, site.desc));
        GeneratorAdapter maker =
                captured.length > 0 ? factory : method(ACC_STATIC, Method.getMethod("void <clinit>()"));
        maker.newInstance(self);
        maker.dup();
        maker.loadArgs();
        maker.invokeConstructor(self, constructor);
        if (maker != factory) {
            node.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, INSTANCE, self.getDescriptor(), null, null);
            maker.putStatic(self, INSTANCE, self);
            maker.returnValue();
            factory.getStatic(self, INSTANCE, self);
        }
        factory.returnValue();
    }

    /**
     * @param erased the type of the interface's method
     * @param actual the same with its type arguments filled in
     */
    private void writeCall(Type erased, Handle body, Type actual) {
        GeneratorAdapter code = method(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
        Type owner = Type.getObjectType(body.getOwner());
        Type result = Type.getReturnType(body.getDesc());
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        int opcode = body.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> opcode = Opcodes.INVOKESTATIC;
            case Opcodes.H_NEWINVOKESPECIAL -> {
                opcode = Opcodes.INVOKESPECIAL;
                result = owner;
                code.newInstance(owner);
                code.dup();
            }
            default -> parameters.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, "captured" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], actual.getArgumentTypes()[i]);
            convert(code, actual.getArgumentTypes()[i], parameters.get(captured.length + i));
        }
        code.visitMethodInsn(opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (isPrimitive(to) && from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isPrimitive(to)) {
            code.unbox(to);
        } else if (!from.equals(to)) {
            code.checkCast(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private GeneratorAdapter method(int access, Method method) {
        return new GeneratorAdapter(access | ACC_SYNTHETIC, method, null, null, node);
    }
}

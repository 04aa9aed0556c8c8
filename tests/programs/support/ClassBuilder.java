package support;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes class files that javac would not, valid or otherwise. Declarations are modifiers followed by a
 * name, as in "public abstract p/Shape", "static count:I" and "public area()D"; {@link Assembler} describes
 * the code.
 */
public final class ClassBuilder {
    /** The last version whose methods may branch without stack maps and may use jsr. */
    public static final int BEFORE_STACK_MAPS = 49;

    private static final Map<String, Integer> FLAGS = Map.of("public", Modifier.PUBLIC,
            "private", Modifier.PRIVATE, "protected", Modifier.PROTECTED, "static", Modifier.STATIC,
            "final", Modifier.FINAL, "synchronized", Modifier.SYNCHRONIZED, "volatile", Modifier.VOLATILE,
            "native", Modifier.NATIVE, "abstract", Modifier.ABSTRACT,
            "interface", Modifier.INTERFACE | Modifier.ABSTRACT);

    private final ConstantPool pool = new ConstantPool();
    private final List<Bytes> interfaces = new ArrayList<>();
    private final List<Bytes> fields = new ArrayList<>();
    private final List<Bytes> methods = new ArrayList<>();
    private final List<Bytes> attributes = new ArrayList<>();
    private final List<Bytes> bootstraps = new ArrayList<>();
    private final String declaration;
    private String parent = "java/lang/Object";
    private int version = 61;

    public ClassBuilder(String declaration) {
        this.declaration = declaration;
    }

    /** Returns the name that a class loader is asked for. */
    public String name() {
        return lastWord(declaration).replace('/', '.');
    }

    public ClassBuilder version(int major) {
        version = major;
        return this;
    }

    public ClassBuilder extending(String name) {
        parent = name;
        return this;
    }

    public ClassBuilder implementing(String... names) {
        interfaces.addAll(classes(names));
        return this;
    }

    public ClassBuilder field(String field) {
        fields.add(member(field));
        return this;
    }

    /** Adds a field with a ConstantValue attribute. */
    public ClassBuilder field(String field, String constant) {
        fields.add(member(field, pool.attribute("ConstantValue", new Bytes().u2(pool.constant(constant)))));
        return this;
    }

    /** Adds a method without code. */
    public ClassBuilder method(String method) {
        methods.add(member(method));
        return this;
    }

    public ClassBuilder method(String method, String code) {
        methods.add(member(method, new Assembler(pool).assemble(code)));
        return this;
    }

    /** Adds a method with no parameters that returns this class's name, to show where a call went. */
    public ClassBuilder namingMethod(String method) {
        return method(method + "()Ljava/lang/String;", "ldc '" + name() + "', areturn");
    }

    /** Adds a public constructor that only calls the parent's. */
    public ClassBuilder constructor() {
        return method("public <init>()V", "aload_0, invokespecial " + parent + ".<init>()V, return");
    }

    /** Adds a static bootstrap method; they are numbered from 0 in the order added. */
    public ClassBuilder bootstrap(String method, String... constants) {
        Bytes entry = new Bytes().u2(pool.constant("handle=6=" + method)).u2(constants.length);
        for (String constant : constants) entry.u2(pool.constant(constant));
        bootstraps.add(entry);
        return this;
    }

    public ClassBuilder nestHost(String name) {
        attributes.add(pool.attribute("NestHost", new Bytes().u2(pool.classNamed(name))));
        return this;
    }

    /** Adds an attribute that lists classes, such as NestMembers or PermittedSubclasses. */
    public ClassBuilder listing(String attribute, String... names) {
        attributes.add(pool.attribute(attribute, new Bytes().table(classes(names))));
        return this;
    }

    public byte[] toBytes() {
        List<Bytes> all = new ArrayList<>(attributes);
        if (!bootstraps.isEmpty()) all.add(pool.attribute("BootstrapMethods", new Bytes().table(bootstraps)));
        Bytes body = new Bytes().u2(flags(declaration)).u2(pool.classNamed(lastWord(declaration)));
        body.u2(pool.classNamed(parent)).table(interfaces).table(fields).table(methods).table(all);
        return new Bytes().u4(0xcafebabe).u2(0).u2(version).append(pool.toBytes()).append(body).toArray();
    }

    private List<Bytes> classes(String... names) {
        List<Bytes> indexes = new ArrayList<>();
        for (String name : names) indexes.add(new Bytes().u2(pool.classNamed(name)));
        return indexes;
    }

    private Bytes member(String member, Bytes... memberAttributes) {
        String[] parts = ConstantPool.split(lastWord(member));
        Bytes start = new Bytes().u2(flags(member)).u2(pool.utf8(parts[0])).u2(pool.utf8(parts[1]));
        return start.table(List.of(memberAttributes));
    }

    private static int flags(String declaration) {
        String[] words = declaration.split(" ");
        int flags = 0;
        for (int i = 0; i < words.length - 1; i++) flags |= FLAGS.get(words[i]);
        return flags;
    }

    private static String lastWord(String declaration) {
        return declaration.substring(declaration.lastIndexOf(' ') + 1);
    }
}

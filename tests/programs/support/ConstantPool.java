package support;

import java.util.HashMap;
import java.util.Map;

/** The constant pool of a class under construction (JVMS 4.4). Equal constants share one entry. */
final class ConstantPool {
    private static final int UTF8 = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8,
            FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, METHOD_HANDLE = 15,
            METHOD_TYPE = 16, DYNAMIC = 17, INVOKE_DYNAMIC = 18;
    private static final int REF_INVOKE_INTERFACE = 9;

    private final Bytes entries = new Bytes();
    private final Map<String, Integer> indexes = new HashMap<>();
    private int count = 1;

    /** Splits "name(I)V" or "name:I" into the name and the descriptor. */
    static String[] split(String member) {
        int parenthesis = member.indexOf('(');
        if (parenthesis < 0) return member.split(":");
        return new String[] {member.substring(0, parenthesis), member.substring(parenthesis)};
    }

    /** Adds text whose characters are all below 128, so that each is its own encoding. */
    int utf8(String text) {
        Bytes entry = new Bytes().u1(UTF8).u2(text.length());
        for (char character : text.toCharArray()) entry.u1(character);
        return add(entry, 1);
    }

    int classNamed(String name) {
        return add(new Bytes().u1(CLASS).u2(utf8(name)), 1);
    }

    /** Adds "Owner.name(I)V" or "Owner.name:I". */
    int member(String reference, boolean ofInterface) {
        Integer known = indexes.get(reference + ofInterface);
        if (known != null) return known;
        int dot = reference.indexOf('.');
        int tag = reference.indexOf('(') < 0 ? FIELD : ofInterface ? INTERFACE_METHOD : METHOD;
        int owner = classNamed(reference.substring(0, dot));
        int index = add(new Bytes().u1(tag).u2(owner).u2(nameAndType(reference.substring(dot + 1))), 1);
        indexes.put(reference + ofInterface, index);
        return index;
    }

    /** Adds a call site "name(I)V" or a dynamic constant "name:I". */
    int dynamic(int bootstrap, String member) {
        int tag = member.indexOf('(') < 0 ? DYNAMIC : INVOKE_DYNAMIC;
        return add(new Bytes().u1(tag).u2(bootstrap).u2(nameAndType(member)), 1);
    }

    /**
     * Adds a loadable constant: 1, 1L, 1f, 1d, 'text', class=Name, type=(I)V, handle=KIND=Owner.name(I)V or
     * dynamic=BOOTSTRAP=name:I.
     */
    int constant(String text) {
        if (text.startsWith("'")) {
            return add(new Bytes().u1(STRING).u2(utf8(text.substring(1, text.length() - 1))), 1);
        }
        String[] parts = text.split("=");
        return switch (parts[0]) {
            case "class" -> classNamed(parts[1]);
            case "type" -> add(new Bytes().u1(METHOD_TYPE).u2(utf8(parts[1])), 1);
            case "handle" -> handle(Integer.parseInt(parts[1]), parts[2]);
            case "dynamic" -> dynamic(Integer.parseInt(parts[1]), parts[2]);
            default -> number(text);
        };
    }

    /** Wraps the contents as an attribute of this name. */
    Bytes attribute(String name, Bytes contents) {
        return new Bytes().u2(utf8(name)).u4(contents.size()).append(contents);
    }

    Bytes toBytes() {
        return new Bytes().u2(count).append(entries);
    }

    private int handle(int kind, String reference) {
        int member = member(reference, kind == REF_INVOKE_INTERFACE);
        return add(new Bytes().u1(METHOD_HANDLE).u1(kind).u2(member), 1);
    }

    private int number(String text) {
        String digits = text.substring(0, text.length() - 1);
        Bytes entry = new Bytes();
        return switch (text.charAt(digits.length())) {
            case 'L' -> add(entry.u1(LONG).u8(Long.parseLong(digits)), 2);
            case 'f' -> add(entry.u1(FLOAT).u4(Float.floatToIntBits(Float.parseFloat(digits))), 1);
            case 'd' -> add(entry.u1(DOUBLE).u8(Double.doubleToLongBits(Double.parseDouble(digits))), 2);
            default -> add(entry.u1(INTEGER).u4(Integer.parseInt(text)), 1);
        };
    }

    private int nameAndType(String member) {
        String[] parts = split(member);
        return add(new Bytes().u1(NAME_AND_TYPE).u2(utf8(parts[0])).u2(utf8(parts[1])), 1);
    }

    private int add(Bytes entry, int slots) {
        String key = new String(entry.toArray(), java.nio.charset.StandardCharsets.ISO_8859_1);
        Integer known = indexes.putIfAbsent(key, count);
        if (known != null) return known;
        entries.append(entry);
        count += slots;
        return count - slots;
    }
}

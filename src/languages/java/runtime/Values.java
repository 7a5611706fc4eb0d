package gridgrade;

import java.lang.reflect.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Reads and writes the values of calls, and turns them into the types that a student's parameters have. */
final class Values {
    private static final int MAX_DEPTH = 50;
    /** How far the values so far were from the types that they were given. */
    int cost;

    private static final class Misfit extends Exception {}

    /** Anything but a plain value is an array that starts with its letter. */
    static Object read(Iterator<String> words) {
        String word = words.next();
        char letter = word.charAt(0);
        String rest = word.substring(1);
        if (letter == 'n') return null;
        if (letter == 't' || letter == 'f') return letter == 't';
        if (letter == 'd') return Double.valueOf(rest);
        if (letter == 'i') {
            BigInteger whole = new BigInteger(rest);
            if (whole.bitLength() < 32) return whole.intValue();
            return whole.bitLength() < 64 ? (Object) whole.longValue() : whole;
        }
        if (letter == 's') {
            byte[] bytes = new byte[rest.length() / 2];
            for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) Integer.parseInt(rest.substring(2 * at, 2 * at + 2), 16);
            return new String(bytes, StandardCharsets.UTF_8);
        }
        Object[] node = new Object[Integer.parseInt(rest) + 1];
        node[0] = letter;
        for (int at = 1; at < node.length; at++) node[at] = read(words);
        return node;
    }

    static void write(Object value, StringBuilder line, int depth) throws Exception {
        if (value instanceof Optional) value = ((Optional<?>) value).orElse(null);
        if (value instanceof OptionalInt) value = ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        if (value instanceof OptionalDouble) value = ((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null;
        line.append(' ');
        if (value == null || value instanceof Boolean) {
            line.append(value == null ? 'n' : (Boolean) value ? 't' : 'f');
        } else if (value instanceof Number) {
            line.append(value instanceof Double || value instanceof Float || value instanceof BigDecimal ? 'd' : 'i').append(value);
        } else if (value instanceof CharSequence || value instanceof Character || value instanceof Enum) {
            line.append('s');
            for (byte each : value.toString().getBytes(StandardCharsets.UTF_8)) {
                line.append(Character.forDigit(each >> 4 & 15, 16)).append(Character.forDigit(each & 15, 16));
            }
        } else {
            List<Object> items = depth > MAX_DEPTH ? null : itemsOf(value);
            char letter = items == null ? 'o' : value instanceof Map ? 'm' : value instanceof Set ? 'e' : 'l';
            if (items == null) items = Arrays.asList(value.getClass().getSimpleName(), depth > MAX_DEPTH ? "..." : value.toString());
            line.append(letter).append(items.size());
            for (Object item : items) write(item, line, depth + 1);
        }
    }

    private static boolean isRecord(Class<?> type) {
        return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
    }

    /** Null for a value that is no collection. A record stands for a tuple. */
    private static List<Object> itemsOf(Object value) throws Exception {
        if (value instanceof Collection) return new ArrayList<>((Collection<?>) value);
        if (value instanceof Map) return new ArrayList<>(((Map<?, ?>) value).entrySet());
        if (value instanceof Map.Entry) return Arrays.asList(((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) items.add(Array.get(value, at));
            return items;
        }
        if (!isRecord(value.getClass())) return null;
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) items.add(field.get(value));
        }
        return items;
    }

    /** Null where the parameters do not take the values. */
    Object[] forParameters(List<Object> values, Executable function) throws Exception {
        Type[] types = function.getGenericParameterTypes();
        List<Object> given = new ArrayList<>(values);
        boolean endsOnList = given.size() == types.length && !given.isEmpty() && given.get(given.size() - 1) != null
                && itemsOf(given.get(given.size() - 1)) != null;
        if (function.isVarArgs() && !endsOnList && given.size() >= types.length - 1) {
            List<Object> rest = given.subList(types.length - 1, given.size());
            List<Object> gathered = new ArrayList<>(rest);
            rest.clear();
            given.add(gathered);
        }
        if (given.size() != types.length) return null;
        Object[] arguments = new Object[types.length];
        try {
            for (int at = 0; at < types.length; at++) arguments[at] = converted(given.get(at), types[at]);
        } catch (Misfit | ArithmeticException | NumberFormatException misfit) {
            return null;
        }
        return arguments;
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return classOf(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof TypeVariable) return classOf(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof Class) return (Class<?>) type;
        return Array.newInstance(classOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    private static Type inner(Type type, int at) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (classOf(type).isArray()) return classOf(type).getComponentType();
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[at] : Object.class;
    }

    private Object number(Number value, Class<?> type) throws Misfit {
        boolean isReal = value instanceof Double || value instanceof Float;
        if (type == double.class || type == Double.class || type == float.class || type == Float.class) {
            boolean isDouble = type == double.class || type == Double.class;
            cost += (isReal ? 0 : 2) + (isDouble ? 0 : 1);
            return isDouble ? (Object) value.doubleValue() : (Object) value.floatValue();
        }
        BigDecimal exact = new BigDecimal(value.toString());
        cost += (isReal ? 4 : 0) + (type == int.class || type == Integer.class ? 0 : 1);
        if (type == int.class || type == Integer.class) return exact.intValueExact();
        if (type == long.class || type == Long.class) return exact.longValueExact();
        if (type == short.class || type == Short.class) return exact.shortValueExact();
        if (type == byte.class || type == Byte.class) return exact.byteValueExact();
        if (type == BigInteger.class) return exact.toBigIntegerExact();
        if (type == BigDecimal.class) return exact;
        throw new Misfit();
    }

    private Object text(String value, Class<?> type) throws Misfit {
        cost++;
        if ((type == char.class || type == Character.class) && value.length() == 1) return value.charAt(0);
        if (type == char[].class) return value.toCharArray();
        if (type == StringBuilder.class) return new StringBuilder(value);
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (constant.toString().equalsIgnoreCase(value)) return constant;
        }
        throw new Misfit();
    }

    /** The value itself where it fits already, so that two arguments can be one list. */
    @SuppressWarnings("unchecked")
    private Object converted(Object value, Type generic) throws Exception {
        Class<?> type = classOf(generic);
        if (value == null && type.isPrimitive()) throw new Misfit();
        if (value == null || (value instanceof Boolean && type == boolean.class)) return value;
        List<Object> items = itemsOf(value);
        if (type.isInstance(value) && (items == null || !(generic instanceof ParameterizedType))) return value;
        if (value instanceof Number) return number((Number) value, type);
        if (value instanceof String) return text((String) value, type);
        if (items == null || value instanceof Map != Map.class.isAssignableFrom(type)) throw new Misfit();
        if (isRecord(type)) {
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                Object[] fields = forParameters(items, constructor);
                if (fields != null && constructor.trySetAccessible()) return constructor.newInstance(fields);
            }
            throw new Misfit();
        }
        if (Map.Entry.class.isAssignableFrom(type) && items.size() == 2) {
            return new AbstractMap.SimpleEntry<>(converted(items.get(0), inner(generic, 0)), converted(items.get(1), inner(generic, 1)));
        }
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int at = 0; at < items.size(); at++) Array.set(array, at, converted(items.get(at), inner(generic, 0)));
            return array;
        }
        Object made = null;
        Object[] kinds = {new ArrayList<>(), new LinkedHashSet<>(), new LinkedHashMap<>(), new LinkedList<>(), new ArrayDeque<>(),
            new TreeSet<>(), new TreeMap<>(), new Stack<>(), new PriorityQueue<>(), new Hashtable<>()};
        for (Object kind : kinds) if (made == null && type.isInstance(kind)) made = kind;
        if (made == null) throw new Misfit();
        for (Object item : items) {
            if (made instanceof Collection) {
                ((Collection<Object>) made).add(converted(item, inner(generic, 0)));
            } else {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
                ((Map<Object, Object>) made).put(converted(entry.getKey(), inner(generic, 0)), converted(entry.getValue(), inner(generic, 1)));
            }
        }
        return type.isInstance(value) && itemsOf(made).equals(items) ? value : made;
    }
}

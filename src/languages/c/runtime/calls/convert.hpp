// Turns the values of calls into the types of a student's C++ parameters, and results back. It knows a container by
// what that offers, so that it need include none, and a program sees no name that it did not ask for.
#include <cxxabi.h>
#include <exception>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace gridgrade {
typedef gridgrade_value Value;

// Of the overloads that fit a type, the one with the highest rank is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool Holds, class Result = void> using If = typename std::enable_if<Holds, Result>::type;

// The plain type of the one parameter of void(PARAMETER).
template <class Function> struct Parameter;
template <class T> struct Parameter<void(T)> { typedef typename std::decay<T>::type type; };

template <class T> void read(Value *value, T &into);
template <class T> Value *write(const T &from);

inline const char *name_of(const std::type_info &type) { return abi::__cxa_demangle(type.name(), 0, 0, 0); }

template <class T> bool holds(Value *value) { return value->object && *(const std::type_info *) value->text == typeid(T); }

template <class T> Value *object(T *made) {
    Value *value = gridgrade_new('o', 2);
    value->items[0] = value->items[1] = gridgrade_text(name_of(typeid(T)));
    value->text = (char *) &typeid(T);
    value->object = made;
    return value;
}

inline int count_of(Value *value) { return value->kind == 's' ? gridgrade_refuse('w')->count : gridgrade_length(value); }

// These go through the fields of a tuple or a struct.
struct Reader {
    Value *value;
    int at;
    template <class T> void operator()(T &field) { gridgrade::read(at < count_of(value) ? value->items[at++] : gridgrade_refuse('w'), field); }
};
struct Writer {
    Value *value;
    template <class T> void operator()(const T &field) { value->items[value->count++] = gridgrade::write(field); }
};
template <class T, class Visitor, std::size_t... At> void each_field(T &tuple, Visitor &visitor, std::index_sequence<At...>) {
    using std::get;
    int order[] = {0, (visitor(get<At>(tuple)), 0)...};
    (void) order;
}
template <class T, class Visitor, std::size_t Size = std::tuple_size<T>::value> void gridgrade_fields(T &tuple, Visitor &visitor) {
    each_field(tuple, visitor, std::make_index_sequence<Size>());
}

template <class T> If<std::is_arithmetic<T>::value || std::is_enum<T>::value> take(Value *value, T &into, Rank<7>) {
    into = std::is_floating_point<T>::value ? (T) gridgrade_as_real(value) : (T) gridgrade_as_whole(value, sizeof into);
}
inline void take(Value *value, char *&into, Rank<7>) { into = gridgrade_as_text(value, 0, 0); }
inline void take(Value *value, const char *&into, Rank<7>) { into = gridgrade_as_text(value, 0, 0); }
template <class T, class = typename T::traits_type> void take(Value *value, T &into, Rank<6>) {
    into = T(value->kind == 's' ? value->text : gridgrade_refuse('w')->text);
}
template <class T> auto take(Value *value, T &into, Rank<5>) -> decltype(into.has_value(), void()) {
    if (value->kind != 'n') gridgrade::read(value, into.emplace());
}
template <class T, class = typename T::mapped_type> void take(Value *value, T &into, Rank<4>) {
    for (int at = 0; at < count_of(value->kind == 'm' ? value : gridgrade_refuse('w')); at++) {
        std::pair<typename T::key_type, typename T::mapped_type> entry;
        gridgrade::read(value->items[at], entry);
        into.insert(entry);
    }
}
template <class T> auto take(Value *value, T &into, Rank<3>) -> decltype(into.insert(into.end(), std::declval<typename T::value_type>()), void()) {
    for (int at = 0; at < count_of(value); at++) {
        typename T::value_type item{};
        gridgrade::read(value->items[at], item);
        into.insert(into.end(), item);
    }
}
template <class T> auto take(Value *value, T &into, Rank<2>) -> decltype(gridgrade_fields(into, std::declval<Reader &>())) {
    Reader reader{value, 0};
    gridgrade_fields(into, reader);
    if (reader.at != count_of(value)) gridgrade_refuse('w');
}
template <class T> void take(Value *value, T *&into, Rank<1>) {
    into = new T[count_of(value)]();
    for (int at = 0; at < count_of(value); at++) gridgrade::read(value->items[at], into[at]);
}
template <class T, std::size_t Size> void take(Value *value, T (&into)[Size], Rank<1>) {
    if (count_of(value) > (int) Size) gridgrade_refuse('w');
    for (int at = 0; at < count_of(value); at++) gridgrade::read(value->items[at], into[at]);
}
template <class T> void take(Value *, T &, Rank<0>) { gridgrade_refuse('w'); }
template <class T> void read(Value *value, T &into) { take(value, into, Rank<7>()); }

template <class T> If<std::is_default_constructible<T>::value, T *> made(Value *value, Rank<1>) {
    T *fresh = new T();
    gridgrade::read(value, *fresh);
    return fresh;
}
template <class T> T *made(Value *, Rank<0>) { return (T *) gridgrade_refuse('w'); }
template <class T> T &argument(Value *value) { return *(holds<T>(value) ? (T *) value->object : made<T>(value, Rank<1>())); }

// A variable then shows what the function did to its argument.
template <class T> void put_back(Value *value, const T &from) {
    if (!value->object) *value = *gridgrade::write(from);
}

template <class T> Value *items_of(const T &from, char kind) {
    int count = 0;
    for (auto at = from.begin(); at != from.end(); ++at) count++;
    Writer writer{gridgrade_new(kind, count)};
    writer.value->count = 0;
    for (const typename T::value_type &item : from) writer(item);
    return writer.value;
}

template <class T> If<std::is_arithmetic<T>::value || std::is_enum<T>::value, Value *> shown(const T &from, Rank<7>) {
    if (std::is_same<T, bool>::value) return gridgrade_truth((int) from);
    if (std::is_same<T, char>::value) return gridgrade_letter((char) from);
    return std::is_floating_point<T>::value ? gridgrade_real((double) from) : gridgrade_whole((long long) from);
}
inline Value *shown(const char *from, Rank<7>) { return gridgrade_text(from); }
template <class T, class = typename T::traits_type> Value *shown(const T &from, Rank<6>) {
    char *text = (char *) gridgrade_room(from.size() + 1);
    from.copy(text, from.size());
    return gridgrade_text(text);
}
template <class T> auto shown(const T &from, Rank<5>) -> decltype(from.has_value(), (Value *) 0) {
    return from.has_value() ? gridgrade::write(*from) : gridgrade_new('n', 0);
}
template <class T, class = typename T::mapped_type> Value *shown(const T &from, Rank<4>) { return items_of(from, 'm'); }
template <class T, class = typename T::key_type> Value *shown(const T &from, Rank<3>) { return items_of(from, 'e'); }
template <class T, class = typename T::const_iterator> Value *shown(const T &from, Rank<2>) { return items_of(from, 'l'); }
template <class T> auto shown(const T &from, Rank<1>) -> decltype(gridgrade_fields(const_cast<T &>(from), std::declval<Writer &>()), (Value *) 0) {
    Writer writer{gridgrade_new('u', 64)};
    writer.value->count = 0;
    gridgrade_fields(const_cast<T &>(from), writer);
    return writer.value;
}
template <class T> If<std::is_copy_constructible<T>::value, T *> copy_of(const T &from, Rank<1>) { return new T(from); }
template <class T> T *copy_of(const T &from, Rank<0>) { return const_cast<T *>(&from); }
template <class T> Value *shown(const T &from, Rank<0>) { return gridgrade::object(copy_of(from, Rank<1>())); }
template <class T> Value *write(const T &from) { return shown(from, Rank<7>()); }

// In (call, Nothing()), a call that returns void leaves the comma its usual meaning.
struct Nothing {
    operator Value *() const { return gridgrade_new('n', 0); }
};
template <class T> Value *operator,(const T &result, Nothing) { return gridgrade::write(result); }

// A char ** does not become a const char ** unasked.
struct AnyPointer {
    void *pointer;
    template <class T> operator T *() const { return (T *) pointer; }
};

// Describes the exception that is being handled.
inline Value *thrown() {
    const char *name = name_of(*abi::__cxa_current_exception_type());
    Value *value = gridgrade_new('x', 3);
    value->items[0] = gridgrade_new('l', 0);
    value->items[1] = gridgrade_text("");
    value->items[2] = gridgrade_text(name);
    try {
        throw;
    } catch (const std::exception &error) {
        const char *last = name;
        for (const char *at = name; *at; at++) last = *at == ':' ? at + 1 : last;
        value->items[0]->items[value->items[0]->count++] = gridgrade_text(last);
        value->items[1] = gridgrade_text(error.what());
    } catch (...) {
    }
    return value;
}
}

#define GRIDGRADE_READ(x, value) gridgrade::read(value, x)
#define GRIDGRADE_WRITE(x) gridgrade::write(x)
#define GRIDGRADE_ARRAY(x, count) new std::remove_pointer<decltype(x)>::type[count]()
#define GRIDGRADE_ANY(x) gridgrade::AnyPointer{x}

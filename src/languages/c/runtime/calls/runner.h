/* Carries out the calls of one test. src/languages/README.md has the form of both. An exercise may be to write strlen
   or strcpy, so the functions of string.h are not used here. */
#include "values.h"

enum { MAX_VARIABLES = 256, SPARE_BYTES = 1024 };

static struct { const char *name; int is_member, count; } under_way;
static struct { const char *name; gridgrade_value *value; } variables[MAX_VARIABLES];

static int same_text(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

/* Without volatile, the compiler would turn this into a call of strlen. */
static unsigned long length_of(const volatile char *text) {
    unsigned long length = 0;
    while (text[length]) length++;
    return length;
}

void *gridgrade_room(unsigned long bytes) {
    void *room = calloc(bytes, 1);
    if (!room && bytes) abort();
    return room;
}

gridgrade_value *gridgrade_new(char kind, int count) {
    gridgrade_value *value = gridgrade_room(sizeof *value);
    value->kind = kind;
    value->count = count;
    value->items = gridgrade_room((count + 1) * sizeof *value->items);
    return value;
}

gridgrade_value *gridgrade_truth(int truth) { return gridgrade_new(truth ? 't' : 'f', 0); }

gridgrade_value *gridgrade_whole(long long whole) {
    gridgrade_value *value = gridgrade_new('i', 0);
    value->whole = whole;
    return value;
}

gridgrade_value *gridgrade_real(double real) {
    gridgrade_value *value = gridgrade_new('d', 0);
    value->real = real;
    return value;
}

gridgrade_value *gridgrade_text(const char *text) {
    gridgrade_value *value = gridgrade_new(text ? 's' : 'n', 0);
    value->text = (char *) text;
    value->text = gridgrade_as_text(value, NULL, 0);
    return value;
}

gridgrade_value *gridgrade_letter(char letter) {
    char text[2] = {letter, 0};
    return gridgrade_text(text);
}

static void write_value(const gridgrade_value *value) {
    printf(" %c", value->kind);
    if (value->kind == 'i') printf("%lld", value->whole);
    else if (value->kind == 'd') printf("%.17g", value->real);
    else if (value->kind == 's') for (const char *at = value->text; *at; at++) printf("%02x", (unsigned char) *at);
    else if (value->kind != 'n' && value->kind != 't' && value->kind != 'f') printf("%d", value->count);
    for (int at = 0; at < value->count; at++) write_value(value->items[at]);
}

static void reply(char letter, gridgrade_value **values, int count) {
    printf("\1GG %c", letter);
    for (int at = 0; at < count; at++) write_value(values[at]);
    printf("\n");
    fflush(stdout);
}

gridgrade_value *gridgrade_refuse(char letter) {
    gridgrade_value *name = gridgrade_text(under_way.name);
    reply(letter, &name, 1);
    exit(0);
}

int gridgrade_is(const char *name, int is_member, int count) {
    return same_text(name, under_way.name) && is_member == under_way.is_member && count == under_way.count;
}

long long gridgrade_as_whole(gridgrade_value *value, int bytes) {
    long long whole = value->kind == 'd' ? (long long) value->real : value->whole;
    if (value->kind == 't' || value->kind == 'f') return value->kind == 't';
    if (value->kind == 's' && length_of(value->text) == 1 && bytes == 1) return value->text[0];
    int fits = bytes >= 8 || (whole >= -(1LL << (8 * bytes - 1)) && whole < 1LL << 8 * bytes);
    if (!fits || (value->kind != 'i' && (value->kind != 'd' || whole != value->real))) gridgrade_refuse('w');
    return whole;
}

double gridgrade_as_real(gridgrade_value *value) {
    return value->kind == 'd' ? value->real : (double) gridgrade_as_whole(value, 8);
}

char *gridgrade_as_text(gridgrade_value *value, char *room, unsigned long bytes) {
    if (value->kind == 'n' && !room) return NULL;
    if (value->kind != 's' || (room && length_of(value->text) >= bytes)) gridgrade_refuse('w');
    unsigned long length = length_of(value->text);
    if (!room) room = gridgrade_room(2 * length + SPARE_BYTES);
    for (unsigned long at = 0; at <= length; at++) room[at] = value->text[at];
    return room;
}

int gridgrade_length(gridgrade_value *value) {
    if (value->kind == 's') return (int) length_of(value->text);
    if (value->kind != 'l' && value->kind != 'u' && value->kind != 'e' && value->kind != 'm') gridgrade_refuse('w');
    return value->count;
}

static gridgrade_value *read_value(char **rest) {
    char letter = *(*rest)++;
    gridgrade_value *value = gridgrade_new(letter, 0);
    if (letter == 'i') value->whole = strtoll(*rest, rest, 10);
    else if (letter == 'd') value->real = strtod(*rest, rest);
    else if (letter == 's') {
        /* The text takes the place of its own digits, of which it needs half. */
        char *end = value->text = *rest - 1;
        for (; **rest > ' '; *rest += 2) *end++ = (char) strtol((char[]) {(*rest)[0], (*rest)[1], 0}, NULL, 16);
        *end = 0;
    } else if (letter != 'n' && letter != 't' && letter != 'f') value = gridgrade_new(letter, (int) strtol(*rest, rest, 10));
    ++*rest;
    for (int at = 0; at < value->count; at++) value->items[at] = read_value(rest);
    return value;
}

static gridgrade_value **variable_called(const char *name) {
    int at = 0;
    while (at < MAX_VARIABLES - 1 && variables[at].name && !same_text(variables[at].name, name)) at++;
    variables[at].name = name;
    return &variables[at].value;
}

/* An exception comes back as a value of the kind 'x'. */
static gridgrade_value *value_of(gridgrade_value *node, gridgrade_dispatch *dispatch) {
    char letter = node->kind;
    if (letter != '=' && letter != 'v' && letter != 'c' && letter != 'k' && letter != 'a') return node;
    for (int at = 1; at < node->count; at++) {
        node->items[at] = value_of(node->items[at], dispatch);
        if (node->items[at]->kind == 'x') return node->items[at];
    }
    const char *name = node->items[0]->text;
    if (letter == 'v') return *variable_called(name) ? *variable_called(name) : gridgrade_new('n', 0);
    if (letter == '=') {
        *variable_called(name) = node->items[1];
        return gridgrade_new('n', 0);
    }
    under_way.name = name;
    under_way.is_member = letter != 'c';
    under_way.count = letter == 'a' ? -1 : node->count - 1 - under_way.is_member;
    return dispatch(node->items[1], node->items + 1 + under_way.is_member);
}

int gridgrade_run(gridgrade_dispatch *dispatch) {
    unsigned long size = 0, room = 4096;
    char *order = gridgrade_room(room + 1);
    while ((size += fread(order + size, 1, room - size, stdin)) == room) order = realloc(order, (room *= 2) + 1);
    order[size] = 0;
    gridgrade_value *statements = read_value(&order);
    reply('b', NULL, 0);
    for (int at = 0; at < statements->count; at++) {
        gridgrade_value *value = value_of(statements->items[at], dispatch);
        if (value->kind == 'x') reply('x', value->items, value->count);
        else reply('r', &value, 1);
    }
    return 0;
}

/* What the code that is written for a student's functions needs of the runner of calls. It includes nothing, so that
   the student's own names can clash with nothing. */
#ifdef __cplusplus
extern "C" {
#endif

/* `kind` is the letter of src/languages/README.md. An object has its type_info in place of a text. */
typedef struct gridgrade_value {
    char kind;
    int count;
    struct gridgrade_value **items;
    long long whole;
    double real;
    char *text;
    void *object;
} gridgrade_value;

/* Calls the student's function. A method gets its object as `self`. */
typedef gridgrade_value *gridgrade_dispatch(gridgrade_value *self, gridgrade_value **args);

int gridgrade_run(gridgrade_dispatch *dispatch);
/* Whether this is the call under way. A field takes -1 arguments. */
int gridgrade_is(const char *name, int is_member, int count);
/* Ends the run: with 'm' for a function that is not there, and 'w' for parameters that do not take the arguments. */
gridgrade_value *gridgrade_refuse(char letter);

void *gridgrade_room(unsigned long bytes);
gridgrade_value *gridgrade_new(char kind, int count);
gridgrade_value *gridgrade_truth(int value);
gridgrade_value *gridgrade_whole(long long value);
gridgrade_value *gridgrade_real(double value);
gridgrade_value *gridgrade_letter(char value);
gridgrade_value *gridgrade_text(const char *value);

long long gridgrade_as_whole(gridgrade_value *value, int bytes);
double gridgrade_as_real(gridgrade_value *value);
/* Without `room`, the copy has some to spare, since a function may lengthen its text. */
char *gridgrade_as_text(gridgrade_value *value, char *room, unsigned long bytes);
int gridgrade_length(gridgrade_value *value);

#ifdef __cplusplus
}
#else
/* A type is real if it can hold a half. This works through any typedef. */
#define GRIDGRADE_READ(x, value) \
    (x = 0.5, x == 0.5 ? (void) (x = gridgrade_as_real(value)) : (void) (x = gridgrade_as_whole(value, sizeof x)))
#define GRIDGRADE_WRITE(x) \
    _Generic((x), char *: gridgrade_text, const char *: gridgrade_text, char: gridgrade_letter, _Bool: gridgrade_truth, \
        float: gridgrade_real, double: gridgrade_real, long double: gridgrade_real, default: gridgrade_whole)(x)
#define GRIDGRADE_ARRAY(x, count) gridgrade_room((count) * sizeof *x)
#define GRIDGRADE_ANY(x) ((void *) x)
#endif

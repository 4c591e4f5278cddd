#include "result-store/formats/common/csv-number.h"

#include <string.h>

#include "result-store/model/error.h"
#include "result-store/model/number.h"

#define DIGITS "0123456789"
#define GROUP_DIGITS 3
#define MAX_LENGTH 400 /* the largest double, written out in groups */

enum {
    POINT_IS_DECIMAL = 1 << 0,
    COMMA_IS_DECIMAL = 1 << 1,
    POINT_GROUPS = 1 << 2,
    COMMA_GROUPS = 1 << 3,
};

/* Reads `cell` on the assumption that `decimal` is its decimal mark, and the other mark, a space or an
 * apostrophe groups its thousands. */
static gboolean read_with(const char *cell, char decimal, double *number)
{
    char plain[MAX_LENGTH + 1];
    if (g_strlcpy(plain, cell, sizeof plain) >= sizeof plain)
        return FALSE;
    char *start = g_strstrip(plain);
    char *digits = start + (*start == '-' || *start == '+');
    char *out = digits + strspn(digits, DIGITS);
    const char *at = out;
    const char group = *at;
    if (group && group != decimal && strchr(".,' ", group)) {
        if (at == digits || at - digits > GROUP_DIGITS || *digits == '0')
            return FALSE;
        for (; *at == group && strspn(at + 1, DIGITS) == GROUP_DIGITS; at += GROUP_DIGITS + 1) {
            memmove(out, at + 1, GROUP_DIGITS);
            out += GROUP_DIGITS;
        }
        if (*at && *at != decimal)
            return FALSE;
    }
    memmove(out, at, strlen(at) + 1);
    if (*out == decimal)
        *out = '.';
    return br_number_parse(start, number);
}

gboolean br_csv_is_number(const char *cell)
{
    double number;
    return read_with(cell, '.', &number) || read_with(cell, ',', &number);
}

guint br_csv_number_marks(const char *cell)
{
    if (cell[strspn(cell, DIGITS "+-eE.,' ")] || !strpbrk(cell, ".,"))
        return 0;
    double number;
    const gboolean by_point = read_with(cell, '.', &number);
    if (by_point == read_with(cell, ',', &number))
        return 0;
    const guint point = by_point ? POINT_IS_DECIMAL : POINT_GROUPS;
    const guint comma = by_point ? COMMA_GROUPS : COMMA_IS_DECIMAL;
    return (strchr(cell, '.') ? point : 0) | (strchr(cell, ',') ? comma : 0);
}

/* The decimal mark of a cell such as "1.234", whose one mark is `mark`; 0 when nothing settles it. Decimal
 * commas elsewhere do not prove that a point groups: a spreadsheet leaves alone what it took for text. */
static char settle(char mark, char separator, guint marks)
{
    if (mark == ',') {
        if (marks & COMMA_IS_DECIMAL)
            return marks & COMMA_GROUPS ? 0 : ',';
        return marks & COMMA_GROUPS || (marks & POINT_IS_DECIMAL && separator == ',') ? '.' : 0;
    }
    if (marks & COMMA_IS_DECIMAL && (separator != ',' || !(marks & POINT_IS_DECIMAL)))
        return marks & POINT_GROUPS && !(marks & POINT_IS_DECIMAL) ? ',' : 0;
    return separator != ';' || marks & POINT_IS_DECIMAL ? '.' : 0;
}

gboolean br_csv_number_parse(const char *cell, char separator, guint marks, double *number, GError **error)
{
    double with_point = 0, with_comma = 0;
    const gboolean by_point = read_with(cell, '.', &with_point);
    const gboolean by_comma = read_with(cell, ',', &with_comma);
    if (!by_point && !by_comma)
        return br_fail(error, BR_ERROR_INPUT, "\"%s\" is not a number", cell);
    char decimal = by_point ? '.' : ',';
    if (by_point && by_comma && with_point != with_comma)
        decimal = settle(strchr(cell, ',') ? ',' : '.', separator, marks);
    if (!decimal) {
        char small[BR_NUMBER_SIZE], large[BR_NUMBER_SIZE];
        return br_fail(
            error, BR_ERROR_INPUT,
            "\"%s\" is ambiguous: it could be %s or %s; write it with a fourth decimal, or with no "
            "thousands separator",
            cell, br_number_exact(MIN(with_point, with_comma), small),
            br_number_exact(MAX(with_point, with_comma), large));
    }
    *number = decimal == '.' ? with_point : with_comma;
    return TRUE;
}

#include "result-store/formats/common/dates.h"

#include <math.h>
#include <string.h>

#define NAME "(?<name>[a-z]{3,9})\\.?"
#define YEAR "(?<year>\\d{4}|\\d\\d)"
#define CLOCK                                                                                                \
    "(?:(?:T|,? +| at )(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:\\.\\d+)?))? "               \
    "?(?<half>[ap]m)?)?"
#define ZONE " ?(?:Z|UTC|GMT)?(?<offset>(?<=[ \\dmtc])[+-]\\d\\d(?::?\\d\\d)?)?"

/* A spreadsheet's cell with no format counts days, and reaches 1970 at this one. */
#define FIRST_SERIAL_DAY 25569
#define LAST_SERIAL_DAY 73050 /* in 2099 */
#define SECONDS_A_DAY 86400
#define FIRST_SHORT_YEAR 69 /* as in strptime(), it stands for 1969 */

/* Points always follow the day. With slashes or dashes, `one` and `other` are day and month in either order.
 */
static const char pattern[] =
    "^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:"
    "(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)|"
    "(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)|"
    "(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?" YEAR "|"
    "(?<one>\\d\\d?)/(?<other>\\d\\d?)/" YEAR "|"
    "(?<one>\\d\\d?)-(?<other>\\d\\d?)-(?<year>\\d{4})|"
    "(?<day>\\d\\d?)\\.?[- /]" NAME ",?[- /]" YEAR "|" NAME " (?<day>\\d\\d?),? " YEAR ")" CLOCK ZONE "$";

typedef enum {
    DAY_FIRST,
    MONTH_FIRST,
    ORDER_COUNT,
} DateOrder;

/* The number in a group of the match, or `absent`. */
static double number_in(const GMatchInfo *match, const char *group, double absent)
{
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text && *text ? g_ascii_strtod(text, NULL) : absent;
}

/* 0 for none. The names are English whatever the locale, so that a file reads alike everywhere. */
static int named_month(const GMatchInfo *match)
{
    static const char *const names[] = {"january",   "february", "march",    "april",
                                        "may",       "june",     "july",     "august",
                                        "september", "october",  "november", "december"};
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    for (int i = 0; name && *name && i < (int)G_N_ELEMENTS(names); i++)
        if (g_ascii_strncasecmp(name, names[i], strlen(name)) == 0)
            return i + 1;
    return 0;
}

static GDateTime *from_match(const GMatchInfo *match, DateOrder order)
{
    g_autofree char *half = g_match_info_fetch_named(match, "half");
    g_autofree char *offset = g_match_info_fetch_named(match, "offset");
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(offset && *offset ? offset : "Z");
    const double day = number_in(match, order == DAY_FIRST ? "one" : "other", number_in(match, "day", 0));
    const double month =
        number_in(match, order == DAY_FIRST ? "other" : "one", number_in(match, "month", named_month(match)));
    int year = (int)number_in(match, "year", 0), hour = (int)number_in(match, "hour", 0);
    year += year < FIRST_SHORT_YEAR ? 2000 : year < 100 ? 1900 : 0;
    if (half && *half && hour <= 12)
        hour = hour % 12 + (g_ascii_tolower(*half) == 'p' ? 12 : 0);
    return zone ? g_date_time_new(zone, year, (int)month, (int)day, hour, (int)number_in(match, "minute", 0),
                                  number_in(match, "second", 0))
                : NULL;
}

static GDateTime *from_serial(const char *text)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    const double days = g_ascii_strtod(plain, &end);
    return !*end && days >= FIRST_SERIAL_DAY && days <= LAST_SERIAL_DAY
               ? g_date_time_new_from_unix_utc(llround((days - FIRST_SERIAL_DAY) * SECONDS_A_DAY))
               : NULL;
}

/* NULL when `text` is no date in that order. */
static char *to_iso(const GRegex *regex, const char *text, DateOrder order)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GDateTime) time =
        g_regex_match(regex, trimmed, 0, &match) ? from_match(match, order) : from_serial(trimmed);
    return time ? g_date_time_format_iso8601(time) : NULL;
}

/* A time that is not yet ISO 8601. */
typedef struct {
    BrIdentity *identity;
    char *readings[ORDER_COUNT];
} WrittenDate;

static void written_date_clear(gpointer data)
{
    for (DateOrder order = 0; order < ORDER_COUNT; order++)
        g_free(((WrittenDate *)data)->readings[order]);
}

static void warn_of_unused(BrResult *result, const WrittenDate *first, guint count)
{
    const char *text = br_json_get_text(first->identity->details, "time");
    g_autofree char *more = count > 1 ? g_strdup_printf(", nor are %u others", count - 1) : g_strdup("");
    g_autofree char *cause = first->readings[DAY_FIRST]
                                 ? g_strdup_printf("it could be %.10s or %.10s", first->readings[DAY_FIRST],
                                                   first->readings[MONTH_FIRST])
                                 : g_strdup("it is not a known form of a date");
    br_result_warn(result, "%s: the time \"%.60s\" is not used%s: %s; write it as 2026-01-31 09:00",
                   first->identity->id, text, more, cause);
}

void br_dates_settle(BrResult *result)
{
    g_autoptr(GRegex) regex = NULL;
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(WrittenDate));
    g_array_set_clear_func(dates, written_date_clear);
    gboolean shown[ORDER_COUNT] = {0}; /* by a date that is one in that order alone */
    for (guint i = 0; i < result->identities->len; i++) {
        WrittenDate date = {.identity = result->identities->pdata[i]};
        const char *text = date.identity->timestamp;
        if (!text || !*text || br_identity_time_us(date.identity) != G_MININT64)
            continue;
        if (!regex)
            regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
        for (DateOrder order = 0; order < ORDER_COUNT; order++)
            date.readings[order] = to_iso(regex, text, order);
        if (!date.readings[DAY_FIRST] != !date.readings[MONTH_FIRST])
            shown[date.readings[DAY_FIRST] ? DAY_FIRST : MONTH_FIRST] = TRUE;
        g_array_append_val(dates, date);
    }
    const WrittenDate *first_unused = NULL;
    guint unused = 0;
    for (guint i = 0; i < dates->len; i++) {
        const WrittenDate *date = &g_array_index(dates, WrittenDate, i);
        const char *by_day = date->readings[DAY_FIRST], *by_month = date->readings[MONTH_FIRST];
        const char *reading = by_day ? by_day : by_month;
        if (by_day && by_month && !g_str_equal(by_day, by_month))
            reading = shown[DAY_FIRST] == shown[MONTH_FIRST] ? NULL : shown[DAY_FIRST] ? by_day : by_month;
        if (!reading) {
            br_json_set_text(date->identity->details, "time", date->identity->timestamp);
            first_unused = unused++ == 0 ? date : first_unused;
        }
        g_free(date->identity->timestamp);
        date->identity->timestamp = g_strdup(reading);
    }
    if (first_unused)
        warn_of_unused(result, first_unused, unused);
}

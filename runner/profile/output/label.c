#include "runner/profile/output/label.h"

#include <math.h>
#include <string.h>

#include "result-store/model/unit.h"
#include "runner/profile/output/unit-word.h"

#define HEADER_SEPARATORS " \t\r()[]|,:="
#define MAX_HEADER_BYTES 4096

struct BrHeader {
    GPtrArray *shown; /* the words of the template's header */
    const char *log;
    GPtrArray *found; /* the words of the log's header that was met last, or NULL */
    gsize offset;     /* of that line, where the search stopped */
};

static gboolean is_number(const char *word)
{
    return g_ascii_isdigit(word[strspn(word, "+-.")]) || *word == '#';
}

static gboolean is_unit(const char *word)
{
    g_autofree char *unit = br_unit_word(word);
    return br_unit_word_is_sure(unit);
}

static gboolean is_sign(const char *word)
{
    return word && (g_str_equal(word, ":") || g_str_equal(word, "="));
}

static gboolean heads_figure(GStrv words, int index)
{
    return g_str_has_suffix(words[index], ":") || is_sign(words[index + 1]);
}

/* A unit after a number is that number's, but for a rate that heads a figure: "threads: 4 MB/s: 9". */
static gboolean is_label(GStrv words, int index)
{
    g_autofree char *unit = br_unit_word(words[index]);
    const char *before = index > 0 ? words[index - 1] : "";
    return br_unit_word_is_sure(unit) && g_ascii_strcasecmp(before, "per") != 0 &&
           (!is_number(before) ||
            (heads_figure(words, index) && br_unit_parse(unit).dimension != BR_DIMENSION_SECONDS));
}

const char *br_spot_next(const BrSpot *spot)
{
    return spot->words ? spot->words[spot->index + 1] : NULL;
}

gboolean br_spot_has_unit(const BrSpot *spot)
{
    return is_unit(br_spot_next(spot)) && !heads_figure(spot->words, spot->index + 1);
}

typedef struct {
    char *unit; /* or NULL */
    gboolean adjacent;
    gboolean beyond_figure; /* another figure stands in between */
} NearestLabel;

static NearestLabel nearest_label(const BrSpot *spot)
{
    NearestLabel nearest = {.adjacent = TRUE};
    for (int i = spot->words ? spot->index : 0; i-- > 0;) {
        if (is_label(spot->words, i)) {
            nearest.unit = br_unit_word(spot->words[i]);
            break;
        }
        nearest.adjacent &= is_sign(spot->words[i]);
        nearest.beyond_figure |= is_number(spot->words[i]);
    }
    return nearest;
}

static GPtrArray *header_words(const char *line, gsize length)
{
    g_autofree char *text = g_strndup(line, MIN(length, MAX_HEADER_BYTES));
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    char *rest = text;
    for (const char *word; (word = strtok_r(NULL, HEADER_SEPARATORS, &rest));)
        g_ptr_array_add(words, g_strdup(word));
    return words;
}

/* Moves `offset` from the start of a line of `text` to that of the line before, and returns its words. */
static GPtrArray *step_back(const char *text, gsize *offset)
{
    const gsize end = *offset - 1;
    const char *newline = memrchr(text, '\n', end);
    *offset = newline ? (gsize)(newline - text) + 1 : 0;
    return header_words(text + *offset, end - *offset);
}

static gboolean has_unit(const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        if (is_unit(words->pdata[i]) && (i == 0 || !is_number(words->pdata[i - 1])))
            return TRUE;
    return FALSE;
}

BrHeader *br_header_new(const char *above, const char *log)
{
    for (gsize offset = strlen(above) + 1; offset > 0;) {
        g_autoptr(GPtrArray) words = step_back(above, &offset);
        if (!has_unit(words))
            continue;
        BrHeader *header = g_new(BrHeader, 1);
        *header = (BrHeader){.shown = g_steal_pointer(&words), .log = log, .offset = G_MAXSIZE};
        return header;
    }
    return NULL;
}

void br_header_free(BrHeader *header)
{
    if (!header)
        return;
    g_ptr_array_unref(header->shown);
    g_clear_pointer(&header->found, g_ptr_array_unref);
    g_free(header);
}

/* Whether two lines differ in nothing but their units and numbers. */
static gboolean are_alike(const GPtrArray *shown, const GPtrArray *found)
{
    gboolean alike = shown->len == found->len;
    for (guint i = 0; alike && i < shown->len; i++) {
        const char *one = shown->pdata[i], *other = found->pdata[i];
        alike = g_str_equal(one, other) || (is_number(one) && is_number(other)) ||
                (is_unit(one) && is_unit(other));
    }
    return alike;
}

/* Lines are visited last first, so a header that was found once serves all the lines below it. */
static const GPtrArray *header_above(BrHeader *header, gsize line_offset)
{
    if (header->offset < line_offset)
        return header->found;
    g_clear_pointer(&header->found, g_ptr_array_unref);
    for (header->offset = line_offset; header->offset > 0 && !header->found;) {
        g_autoptr(GPtrArray) words = step_back(header->log, &header->offset);
        if (are_alike(header->shown, words))
            header->found = g_steal_pointer(&words);
    }
    return header->found;
}

/* A title may be any number of words, so the figure's column is known only by the kind of its unit. */
static gboolean find_in_header(BrHeader *header, gsize line_offset, const char *row_unit, BrLabel *label)
{
    const GPtrArray *words = header_above(header, line_offset);
    double factor = NAN;
    guint columns = 0;
    for (guint i = 0; words && i < words->len; i++) {
        const char *shown = header->shown->pdata[i], *found = words->pdata[i];
        if (!is_unit(shown) || isnan(br_unit_word_factor(shown, row_unit)) ||
            (i > 0 && is_number(words->pdata[i - 1])))
            continue;
        const double own = br_unit_word_factor(found, shown);
        label->ambiguous |= columns++ > 0 && own != factor;
        factor = own;
        if (own != 1 && !label->found) {
            label->found = g_strdup(found);
            label->shown = g_strdup(shown);
        }
    }
    return label->found != NULL;
}

gboolean br_label_find(const BrSpot *log, const BrSpot *template, BrHeader *header, gsize line_offset,
                       const char *row_unit, BrLabel *label)
{
    const NearestLabel in_log = nearest_label(log), in_template = nearest_label(template);
    g_autofree char *found = in_log.unit, *shown = in_template.unit;
    const gboolean adjacent = found && in_log.adjacent;
    /* In "GB/s 2 MB/s 2000" the unit after the figure is the next one's. */
    const gboolean labels_lead = adjacent && shown && br_unit_word_factor(shown, row_unit) == 1 &&
                                 br_spot_next(log) && log->words[log->index + 2] &&
                                 is_number(log->words[log->index + 2]);
    if (!labels_lead && (br_spot_has_unit(log) || br_spot_has_unit(template)))
        return FALSE;
    if (!adjacent &&
        !(found && shown && (!in_template.beyond_figure || !isnan(br_unit_word_factor(shown, row_unit)))))
        return header && find_in_header(header, line_offset, row_unit, label);
    *label = (BrLabel){g_steal_pointer(&found), g_steal_pointer(&shown), .adjacent = adjacent};
    return TRUE;
}

void br_label_clear(BrLabel *label)
{
    g_free(label->found);
    g_free(label->shown);
}

#include "result-store/formats/report/pictures.h"

#include <math.h>

#include "result-store/analysis/answer.h"
#include "result-store/formats/report/bar-chart.h"
#include "result-store/formats/report/bars.h"
#include "result-store/formats/report/curve-chart.h"
#include "result-store/formats/report/emit.h"
#include "result-store/formats/report/report.h"
#include "result-store/formats/report/row-chart.h"
#include "result-store/model/error.h"

enum {
    WIDTH = 800,
    MARGIN = 24,
    GAP = 8,
    TITLE_SIZE = 18,
    HEADING_SIZE = 14,
    MAX_NAME_BYTES = 120,
};

/* Charts are drawn on one canvas, which is cut into pictures. */
typedef struct {
    const BrCharts *charts;
    const char *title; /* above each picture, or NULL */
    gboolean apart;
    BrCanvas canvas;
    GPtrArray *pictures;
    GHashTable *names; /* each that is taken, to how often it was asked for */
} Album;

static void picture_free(gpointer data)
{
    BrPicture *picture = data;
    g_free(picture->name);
    g_string_free(picture->svg, TRUE);
    g_free(picture);
}

/* Small letters and digits, with one hyphen for whatever else stands between them. */
static char *file_name(GHashTable *taken, const char *label)
{
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    g_autoptr(GString) stem = g_string_new(NULL);
    gboolean gap = FALSE;
    for (const char *at = valid; *at && stem->len < MAX_NAME_BYTES; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character))
            g_string_append_unichar(g_string_append(stem, gap && stem->len ? "-" : ""),
                                    g_unichar_tolower(character));
        gap = !g_unichar_isalnum(character);
    }
    g_string_append(stem, stem->len ? "" : "chart");
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, stem->str));
    char *name = NULL;
    do {
        g_free(name);
        name = ++number == 1 ? g_strdup(stem->str) : g_strdup_printf("%s-%u", stem->str, number);
    } while (g_hash_table_contains(taken, name));
    g_hash_table_insert(taken, g_strdup(name), GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, g_strdup(stem->str), GUINT_TO_POINTER(number));
    return name;
}

static void finish_picture(Album *album, const char *label)
{
    BrPicture *picture = g_new(BrPicture, 1);
    *picture = (BrPicture){file_name(album->names, label), g_string_new(NULL), WIDTH,
                           ceil(album->canvas.height) + 2 * MARGIN - GAP};
    br_emit_xml(
        picture->svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d %.0f\" "
        "role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"%d\" color=\"#1b1f24\" "
        "fill=\"#1b1f24\">\n<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
        "<g transform=\"translate(%d %d)\">\n",
        WIDTH, picture->height, WIDTH, picture->height, BR_FONT_SIZE, label, MARGIN, MARGIN - GAP / 2);
    g_string_append(g_string_append(picture->svg, album->canvas.out->str), "</g>\n</svg>\n");
    g_ptr_array_add(album->pictures, picture);
    g_string_truncate(album->canvas.out, 0);
    album->canvas.height = 0;
}

/* `lead`, which may be NULL, follows the title. */
static void start_chart(Album *album, const char *lead, const char *label, const char *caption)
{
    BrCanvas *canvas = &album->canvas;
    if (canvas->height > 0) {
        canvas->height += MARGIN;
    } else if (album->title) {
        br_canvas_heading(canvas, TITLE_SIZE, album->title);
        if (lead)
            br_canvas_line(canvas, lead);
        canvas->height += lead ? 2 * GAP : GAP;
    }
    br_canvas_heading(canvas, HEADING_SIZE, label);
    g_string_append(canvas->out, "<g fill-opacity=\".68\">");
    br_canvas_line(canvas, caption);
    g_string_append(canvas->out, "</g>\n");
    canvas->height += GAP;
}

static gboolean is_supported(const BrCharts *charts, const BrSubject *subject)
{
    const GPtrArray *holders = br_index_identities(charts->index, subject->row);
    for (guint i = 0; i < holders->len; i++)
        if (br_row_value(subject->row, holders->pdata[i])->status != BR_STATUS_UNSUPPORTED)
            return TRUE;
    return subject->curve != NULL;
}

static void draw_subject(Album *album, const BrSubject *subject)
{
    const BrCharts *charts = album->charts;
    if (album->apart && !is_supported(charts, subject))
        return;
    const BrAxis axis = br_bars_axis(subject->row);
    g_autofree char *label = br_words_label(subject->named);
    g_autofree char *caption = subject->curve
                                   ? br_curve_chart_caption(charts, subject->curve)
                                   : br_bars_caption(subject->row, charts->findings ? NULL : &axis);
    start_chart(album, NULL, label, caption);
    if (subject->curve)
        br_curve_chart_draw(charts, subject->curve, &album->canvas);
    else if (!br_row_chart_draw(charts, subject->row, &album->canvas))
        br_bar_chart_draw(charts, subject->row, &axis, &album->canvas);
    if (album->apart)
        finish_picture(album, label);
}

/* Means of different rows do not rank the identities fairly, and their bars do not show that. */
static void note_uneven_means(BrCanvas *canvas, const BrComparison *comparison, BrCategory category)
{
    guint least = G_MAXUINT, most = 0;
    for (const BrSide *side = comparison->sides; side < comparison->sides + comparison->side_count; side++) {
        const guint rows =
            category == BR_CATEGORY_COUNT ? side->overall.rows : side->categories[category].rows;
        least = rows > 0 ? MIN(least, rows) : least;
        most = MAX(most, rows);
    }
    if (least < most)
        br_canvas_note(
            canvas,
            br_word("Each mean covers the rows shared with the baseline: from %u to %u.", least, most).text);
}

/* BR_CATEGORY_COUNT stands for all rows. */
static void draw_means(Album *album, const BrComparison *comparison, BrCategory category)
{
    g_autoptr(BrRow) means = br_report_means(comparison, category);
    const BrAxis axis = br_bars_axis(means);
    const char *per = comparison->rules.per;
    g_autofree char *answer = category == BR_CATEGORY_COUNT ? br_answer(comparison) : NULL;
    g_autofree char *caption = g_strdup_printf("geometric mean%s%s, relative to %s; higher is better%s",
                                               per ? " " : "", per ? per : "", comparison->baseline->id,
                                               axis.kind == BR_AXIS_LOG ? ", logarithmic scale" : "");
    start_chart(album, answer, means->description, caption);
    br_bar_chart_draw(album->charts, means, &axis, &album->canvas);
    note_uneven_means(&album->canvas, comparison, category);
    if (album->apart)
        finish_picture(album, means->description);
}

static void draw_overview(Album *album, const BrComparison *comparison)
{
    album->title = comparison->result->title;
    draw_means(album, comparison, BR_CATEGORY_COUNT);
    for (BrCategory category = 0; category < BR_CATEGORY_COUNT; category++)
        if (comparison->has_category[category])
            draw_means(album, comparison, category);
}

GPtrArray *br_pictures(const BrResult *result, const BrWriteOptions *options, gboolean apart, GError **error)
{
    const gboolean overview = options->chart == BR_CHART_OVERVIEW;
    if (overview && result->identities->len < 2) {
        br_fail(error, BR_ERROR_USAGE, "the overview compares identities, and there is only one");
        return NULL;
    }
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(BrComparison) comparison = overview ? br_report_comparison(result, options) : NULL;
    g_autoptr(BrCharts) charts = br_charts_new(result, options);
    Album album = {charts,
                   options->title,
                   apart,
                   {body, WIDTH - 2 * MARGIN, 0},
                   g_ptr_array_new_with_free_func(picture_free),
                   names};
    if (overview)
        draw_overview(&album, comparison);
    for (guint i = 0; !overview && i < charts->subjects->len; i++)
        draw_subject(&album, &g_array_index(charts->subjects, BrSubject, i));
    if (!apart)
        finish_picture(&album, result->title);
    if (album.pictures->len > 0)
        return album.pictures;
    g_ptr_array_unref(album.pictures);
    br_fail(error, BR_ERROR_USAGE, "every row of %s is unsupported, so there is nothing to chart",
            result->title);
    return NULL;
}

static void file_free(gpointer data)
{
    BrWrittenFile *file = data;
    g_free(file->name);
    g_string_free(file->content, TRUE);
    g_free(file);
}

GPtrArray *br_pictures_split(const BrResult *result, const BrWriteOptions *options, const char *extension,
                             BrPictureEncoder encode, GError **error)
{
    g_autoptr(GPtrArray) pictures = br_pictures(result, options, TRUE, error);
    if (!pictures)
        return NULL;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(file_free);
    for (guint i = 0; i < pictures->len; i++) {
        BrPicture *picture = pictures->pdata[i];
        BrWrittenFile *file = g_new(BrWrittenFile, 1);
        *file = (BrWrittenFile){g_strjoin(".", picture->name, extension, NULL), g_string_new(NULL)};
        g_ptr_array_add(files, file);
        if (!encode(&picture, 1, file->content, error)) {
            g_prefix_error(error, "%s: ", file->name);
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

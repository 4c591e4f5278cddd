/* Charts for an article: one for each row or curve, or the overview. */
#include "result-store/formats/report/pictures.h"

static gboolean encode(BrPicture *const *pictures, G_GNUC_UNUSED guint count, GString *out,
                       G_GNUC_UNUSED GError **error)
{
    g_string_append(out, pictures[0]->svg->str);
    return TRUE;
}

static gboolean write_svg(const BrResult *result, const BrWriteOptions *options, GString *out, GError **error)
{
    g_autoptr(GPtrArray) pictures = br_pictures(result, options, FALSE, error);
    return pictures && encode((BrPicture **)pictures->pdata, pictures->len, out, error);
}

static GPtrArray *split_svg(const BrResult *result, const BrWriteOptions *options, GError **error)
{
    return br_pictures_split(result, options, "svg", encode, error);
}

const BrFormat br_format_svg = {
    .name = "svg",
    .summary = "A chart per metric, or with --chart overview the geometric means",
    .extension = "svg",
    .write = write_svg,
    .split = split_svg,
};

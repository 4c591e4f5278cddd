/* PNG and PDF: the SVG charts, rendered by librsvg and cairo. Both are opened at run time, so that a
 * cluster's nodes need neither. */
#include <dlfcn.h>

#include "result-store/formats/report/pictures.h"
#include "result-store/model/error.h"

#define LIBRSVG "librsvg-2.so.2"

enum {
    PNG_SCALE = 2,      /* sharp on dense screens */
    MAX_PIXELS = 32767, /* on a side of an image of cairo's */
    CAIRO_FORMAT_RGB24 = 1,
    CAIRO_STATUS_SUCCESS = 0,
};

static const double points_per_pixel = 0.75;

typedef struct {
    double x, y, width, height;
} RsvgRectangle;

typedef int (*CairoWriter)(void *closure, const unsigned char *bytes, unsigned int size);

/* Each member is the function of that name. Handles, surfaces and contexts are opaque. */
typedef struct {
    void *(*rsvg_handle_new_from_data)(const char *bytes, gsize size, GError **error);
    gboolean (*rsvg_handle_render_document)(void *handle, void *context, const RsvgRectangle *viewport,
                                            GError **error);
    void (*g_object_unref)(void *object);
    void *(*cairo_image_surface_create)(int format, int width, int height);
    int (*cairo_surface_write_to_png_stream)(void *surface, CairoWriter write, void *closure);
    void *(*cairo_pdf_surface_create_for_stream)(CairoWriter write, void *closure, double width,
                                                 double height);
    void (*cairo_pdf_surface_set_size)(void *surface, double width, double height);
    void (*cairo_surface_show_page)(void *surface);
    void (*cairo_surface_finish)(void *surface);
    int (*cairo_surface_status)(void *surface);
    void (*cairo_surface_destroy)(void *surface);
    void *(*cairo_create)(void *surface);
    void (*cairo_destroy)(void *context);
    const char *(*cairo_status_to_string)(int status);
} Renderer;

/* librsvg brings the other libraries with it. It registers types with GObject, so it is never closed. */
static gboolean open_renderer(Renderer *renderer, GError **error)
{
    void *library = dlopen(LIBRSVG, RTLD_LAZY);
#define FIND(name) (*(void **)&renderer->name = dlsym(library, #name))
    if (library && FIND(rsvg_handle_new_from_data) && FIND(rsvg_handle_render_document) &&
        FIND(g_object_unref) && FIND(cairo_image_surface_create) && FIND(cairo_surface_write_to_png_stream) &&
        FIND(cairo_pdf_surface_create_for_stream) && FIND(cairo_pdf_surface_set_size) &&
        FIND(cairo_surface_show_page) && FIND(cairo_surface_finish) && FIND(cairo_surface_status) &&
        FIND(cairo_surface_destroy) && FIND(cairo_create) && FIND(cairo_destroy) &&
        FIND(cairo_status_to_string))
        return TRUE;
    br_fail(error, BR_ERROR_SYSTEM,
            "PNG and PDF need librsvg 2.46 or later, with cairo; install the package librsvg2-2 "
            "(librsvg2 on Fedora and RHEL), or write SVG (%s)",
            dlerror());
    return FALSE;
}

static int append_bytes(void *out, const unsigned char *bytes, unsigned int size)
{
    g_string_append_len(out, (const char *)bytes, size);
    return CAIRO_STATUS_SUCCESS;
}

static gboolean check_status(const Renderer *renderer, int status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           br_fail(error, BR_ERROR_SYSTEM, "cairo failed: %s", renderer->cairo_status_to_string(status));
}

static gboolean render(const Renderer *renderer, const BrPicture *picture, double scale, void *surface,
                       GError **error)
{
    g_autoptr(GError) cause = NULL;
    void *handle = renderer->rsvg_handle_new_from_data(picture->svg->str, picture->svg->len, &cause);
    if (handle) {
        const RsvgRectangle viewport = {0, 0, scale * picture->width, scale * picture->height};
        void *context = renderer->cairo_create(surface);
        renderer->rsvg_handle_render_document(handle, context, &viewport, &cause);
        renderer->cairo_destroy(context);
        renderer->g_object_unref(handle);
    }
    return !cause || br_fail(error, BR_ERROR_SYSTEM, "librsvg failed: %s", cause->message);
}

static gboolean encode_png(BrPicture *const *pictures, G_GNUC_UNUSED guint count, GString *out,
                           GError **error)
{
    const double width = PNG_SCALE * pictures[0]->width, height = PNG_SCALE * pictures[0]->height;
    if (height > MAX_PIXELS)
        return br_fail(
            error, BR_ERROR_USAGE,
            "the picture would be %.0f pixels tall, and %d is the most; write a file for each chart "
            "with --split -o FOLDER, or select fewer rows",
            height, MAX_PIXELS);
    Renderer renderer;
    if (!open_renderer(&renderer, error))
        return FALSE;
    void *surface = renderer.cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    const gboolean ok =
        render(&renderer, pictures[0], PNG_SCALE, surface, error) &&
        check_status(&renderer, renderer.cairo_surface_write_to_png_stream(surface, append_bytes, out),
                     error);
    renderer.cairo_surface_destroy(surface);
    return ok;
}

static gboolean encode_pdf(BrPicture *const *pictures, guint count, GString *out, GError **error)
{
    Renderer renderer;
    if (!open_renderer(&renderer, error))
        return FALSE;
    void *surface = renderer.cairo_pdf_surface_create_for_stream(append_bytes, out, 1, 1);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < count; i++) {
        renderer.cairo_pdf_surface_set_size(surface, points_per_pixel * pictures[i]->width,
                                            points_per_pixel * pictures[i]->height);
        ok = render(&renderer, pictures[i], points_per_pixel, surface, error);
        renderer.cairo_surface_show_page(surface);
    }
    renderer.cairo_surface_finish(surface);
    ok = ok && check_status(&renderer, renderer.cairo_surface_status(surface), error);
    renderer.cairo_surface_destroy(surface);
    return ok;
}

static gboolean write_rendered(const BrResult *result, const BrWriteOptions *options, gboolean apart,
                               BrPictureEncoder encode, GString *out, GError **error)
{
    if (options->columns > 0)
        return br_fail(error, BR_ERROR_USAGE, "a terminal cannot show PNG or PDF; name a file with -o");
    g_autoptr(GPtrArray) pictures = br_pictures(result, options, apart, error);
    return pictures && encode((BrPicture **)pictures->pdata, pictures->len, out, error);
}

static gboolean write_png(const BrResult *result, const BrWriteOptions *options, GString *out, GError **error)
{
    return write_rendered(result, options, FALSE, encode_png, out, error);
}

static gboolean write_pdf(const BrResult *result, const BrWriteOptions *options, GString *out, GError **error)
{
    return write_rendered(result, options, TRUE, encode_pdf, out, error);
}

static GPtrArray *split_png(const BrResult *result, const BrWriteOptions *options, GError **error)
{
    return br_pictures_split(result, options, "png", encode_png, error);
}

static GPtrArray *split_pdf(const BrResult *result, const BrWriteOptions *options, GError **error)
{
    return br_pictures_split(result, options, "pdf", encode_pdf, error);
}

const BrFormat br_format_png = {
    .name = "png",
    .summary = "The charts of svg as an image; needs librsvg",
    .extension = "png",
    .write = write_png,
    .split = split_png,
};

const BrFormat br_format_pdf = {
    .name = "pdf",
    .summary = "The charts of svg, a page for each; needs librsvg",
    .extension = "pdf",
    .write = write_pdf,
    .split = split_pdf,
};

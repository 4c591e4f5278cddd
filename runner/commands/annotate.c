#include <math.h>
#include <string.h>

#include "result-store/model/number.h"
#include "result-store/store/annotation.h"
#include "result-store/store/store.h"
#include "runner/cli/command.h"
#include "runner/cli/lookup.h"
#include "runner/terminal/output.h"

typedef struct {
    char *title, *price;
    GStrv notes;
} AnnotateOptions;

static const BrCommandOption option_table[] = {
    BR_OPTION(AnnotateOptions, title, "title", "TEXT", "What the reports call it"),
    BR_OPTION(AnnotateOptions, notes, "note", "TEXT", "Add a note; may be repeated"),
    BR_OPTION(AnnotateOptions, price, "price", "NUMBER",
              "An identity's price, in the currency of the others'"),
    {0},
};

static gboolean read_annotation(const AnnotateOptions *options, BrAnnotation *annotation, GError **error)
{
    *annotation = (BrAnnotation){options->title, options->notes, options->price ? 0 : NAN};
    if (!options->title && !options->notes && !options->price)
        return br_fail(error, BR_ERROR_USAGE, "annotate needs --title, --note or --price");
    if (options->title && (!g_utf8_validate(options->title, -1, NULL) || strpbrk(options->title, "\r\n")))
        return br_fail(error, BR_ERROR_USAGE, "--title takes one line of UTF-8");
    for (char **note = options->notes; note && *note; note++)
        if (!g_utf8_validate(*note, -1, NULL))
            return br_fail(error, BR_ERROR_USAGE, "--note takes UTF-8");
    return !options->price || !*options->price ||
           (br_number_parse(options->price, &annotation->price) && annotation->price > 0) ||
           br_fail(error, BR_ERROR_USAGE,
                   "--price takes a number above 0 with no currency or comma, such as 1299.50, not '%s'",
                   options->price);
}

static int run(const BrCall *call, GError **error)
{
    BrAnnotation annotation;
    g_autoptr(BrStored) stored =
        read_annotation(call->options, &annotation, error) ? br_stored_find(call->operands[0], error) : NULL;
    if (!stored || !br_store_check_version(stored->path, error))
        return BR_EXIT_FAILED;
    /* A result has no price, so that goes to its only identity. */
    if (!stored->id && !isnan(annotation.price)) {
        g_autoptr(BrStored) only = br_stored_find_identity(call->operands[0], error);
        if (!only || !br_annotation_store(&(BrAnnotation){.price = annotation.price}, only->path, error))
            return BR_EXIT_FAILED;
        annotation.price = NAN;
    }
    if ((annotation.title || annotation.notes || !isnan(annotation.price)) &&
        !br_annotation_store(&annotation, stored->path, error))
        return BR_EXIT_FAILED;
    br_print_note("Annotated %s%s%s", stored->name, stored->id ? ":" : "", stored->id ? stored->id : "");
    return BR_EXIT_OK;
}

const BrCommand br_command_annotate = {
    .name = "annotate",
    .operands = "RESULT[:ID]",
    .summary = "Give a result or an identity a title, notes or a price",
    .help =
        "They appear in the reports, and travel through JSON and XML. An empty value removes the title, the\n"
        "price or all the notes. Commands still know it by its name, which 'benchrun rename' changes.\n\n"
        "Examples:\n"
        "  benchrun annotate review --title 'Six cards of 2026' --note 'Open bench, 21 C'\n"
        "  benchrun annotate review:a --price 1299 --note 'Lent by the maker'\n",
    .min_operands = 1,
    .max_operands = 1,
    BR_TAKES_OPTIONS(AnnotateOptions, option_table),
    .run = run,
};

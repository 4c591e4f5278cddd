/* A report of headings, paragraphs, lists and tables. This decides what it says; Markdown and LaTeX each say
 * how those four are written. */
#pragma once

#include "result-store/formats/common/format.h"
#include "result-store/model/result.h"

typedef struct {
    char *text;
    gboolean strong;
} BrCell;

typedef struct {
    guint columns;
    guint text_columns; /* the first ones, which hold names; the others hold figures */
    GArray *cells;      /* of BrCell, row after row; the first row is the header */
} BrDocumentTable;

/* All text is plain, and theirs to escape. */
typedef struct {
    guint max_identities; /* side by side in one table */
    void (*heading)(GString *out, guint level, const char *text);
    void (*paragraph)(GString *out, const char *text, gboolean strong);
    void (*list)(GString *out, const GPtrArray *lines);
    void (*table)(GString *out, const BrDocumentTable *grid);
} BrMarkup;

void br_document_write(const BrResult *result, const BrWriteOptions *options, const BrMarkup *markup,
                       GString *out);

/* The sections of the HTML report. Each writes nothing when it has nothing to show. Elements that belong to
 * one identity carry its index as data-id, by which the script hides them. */
#pragma once

#include "result-store/analysis/compare.h"
#include "result-store/formats/report/charts.h"

typedef struct {
    GString *out;
    const BrResult *result;
    const BrCharts *charts;
    const BrComparison *comparison; /* NULL for one identity, a fleet and a history */
    GString *links;                 /* to the sections written so far */
} BrPage;

/* Opens a section, and adds the link to it. */
void br_page_section(const BrPage *page, const char *id, const char *title);

/* A canvas `width` wide, which br_page_plot() writes as an <svg> and frees. */
BrCanvas br_page_canvas(double width);
void br_page_plot(const BrPage *page, BrCanvas *canvas, const char *label);

/* Takes `lines` (of char *), of which it writes the first few hundred. */
void br_page_list(const BrPage *page, const char *class, GPtrArray *lines);

/* The bar of one value, in a track of its own. */
void br_page_bar(GString *out, const BrAxis *axis, const BrValue *value, const char *colour);

/* The caption of a card, whose chart `row` names. */
void br_page_caption(const BrPage *page, const BrRow *row, const char *caption);

void br_page_answer(const BrPage *page);
void br_page_annotations(const BrPage *page);
void br_page_identities(const BrPage *page);
void br_page_results(const BrPage *page);
void br_page_efficiency(const BrPage *page);
void br_page_sensors(const BrPage *page);
void br_page_rooflines(const BrPage *page);
void br_page_problems(const BrPage *page);
void br_page_commands(const BrPage *page);

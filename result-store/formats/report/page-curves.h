/* The card of a curve: its chart, a tally of verdicts for each identity, and its figures in a folded table.
 */
#pragma once

#include "result-store/formats/report/page.h"

void br_page_curve(const BrPage *page, const BrSubject *subject);

/* The Phoronix Test Suite's composite.xml. What its elements have no place for travels in the JSON of its
 * entries, under BR_XML_CARRIED, which that suite keeps and ignores. */
#pragma once

#include "result-store/model/result.h"

#define BR_XML_ROOT "PhoronixTestSuite"
#define BR_XML_CARRIED "benchrun"
#define BR_XML_THEIRS "phoronix" /* the detail that keeps the rest of that JSON */

/* An element, and the detail that keeps its text. A NULL element ends a list. */
typedef struct {
    const char *element;
    const char *detail;
} BrXmlDetail;

extern const BrXmlDetail br_xml_result_details[];
extern const BrXmlDetail br_xml_identity_details[];
extern const BrXmlDetail br_xml_row_details[];

/* The texts of a row's and an entry's elements. What is carried counts only while it still gives these texts,
 * so an edit made by another tool wins. */
char *br_xml_identifier_text(const BrRow *row);
char *br_xml_value_text(const BrValue *value);
char *br_xml_raw_text(const BrValue *value);
char *br_xml_time_text(const BrIdentity *identity);

/* `text` with a space for each character that XML cannot hold. */
char *br_xml_legal_text(const char *text);

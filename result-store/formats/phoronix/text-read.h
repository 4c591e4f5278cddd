/* The text export, for the reader of a terminal's output that may hold one. */
#pragma once

#include "result-store/formats/common/format.h"

extern const BrFormat br_format_text;

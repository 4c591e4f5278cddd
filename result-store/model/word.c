#include "result-store/model/word.h"

#include <math.h>
#include <string.h>

#define RATIO_DIGITS 3

BrWord br_word(const char *format, ...)
{
    BrWord made;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

BrWord br_word_number(double number, int digits)
{
    BrWord made;
    br_number_rounded(number, digits, made.text);
    if (!strchr(made.text, '.') || strchr(made.text, 'e'))
        return made;
    gsize length = strlen(made.text);
    while (made.text[length - 1] == '0')
        length--;
    made.text[length - (made.text[length - 1] == '.')] = '\0';
    return made;
}

BrWord br_word_ratio(double ratio)
{
    BrWord made = {""};
    if (ratio >= 0.1 && ratio < 2)
        return br_word("%.3f", ratio);
    if (!isnan(ratio))
        br_number_rounded(ratio, RATIO_DIGITS, made.text);
    return made;
}

BrWord br_word_count(guint count, const char *noun)
{
    return br_word("%u %s%s", count, noun, count == 1 ? "" : "s");
}

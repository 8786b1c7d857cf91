#include "csv/table.h"

#include "system/memory.h"
#include "text/listing.h"

#include <csv.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

void write_header(FILE *stream, const table_layout *layout) {
    for (size_t i = 0; i < layout->column_count; i++)
        fprintf(stream, "%s%s", i ? "," : "", layout->columns[i].name);
    fputc('\n', stream);
}

static void write_text(FILE *stream, const char *text) {
    if (!text || !*text)
        return;
    OWNED char *guarded = NULL;
    if (strchr(GUARDED_STARTS, text[strspn(text, " ")])) {
        guarded = allocate(strlen(text) + 2, 1);
        stpcpy(stpcpy(guarded, "'"), text);
        text = guarded;
    }
    const size_t length = strlen(text);
    if (strpbrk(text, ",;\"\t\r\n") || text[0] == ' ' || text[length - 1] == ' ')
        csv_fwrite(stream, text, length);
    else
        fwrite_unlocked(text, 1, length, stream);
}

void write_real(FILE *stream, double value, int decimals) {
    if (isnan(value))
        return;
    if (value < 0 || value >= 0x1p63) {
        fprintf(stream, "%.0f", value);
        return;
    }
    uint64_t scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    const uint64_t whole = (uint64_t)value;
    uint64_t fraction = (uint64_t)llrintl((long double)(value - (double)whole) * scale);
    print_digits(stream, whole + fraction / scale, 1);
    if (fraction % scale == 0)
        return;
    for (; fraction % 10 == 0; fraction /= 10)
        decimals--;
    putc_unlocked('.', stream);
    print_digits(stream, fraction, decimals);
}

void write_row(FILE *stream, const table_layout *layout, const void *row) {
    for (size_t i = 0; i < layout->column_count; i++) {
        const csv_column *field = &layout->columns[i];
        const void *value = (const char *)row + field->offset;
        if (i > 0)
            putc_unlocked(',', stream);
        if (field->zero_name && *(const uint64_t *)value == 0)
            fputs(field->zero_name, stream);
        else if (field->type == COLUMN_WHOLE)
            print_digits(stream, *(const uint64_t *)value, 1);
        else if (field->type == COLUMN_REAL)
            write_real(stream, *(const double *)value, field->decimals);
        else if (field->type == COLUMN_CHOICE)
            fputs(field->choices[*(const unsigned *)value], stream);
        else
            write_text(stream, *(char *const *)value);
    }
    fputc('\n', stream);
}

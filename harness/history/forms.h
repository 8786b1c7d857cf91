/* The forms that a history is shown in. */
#pragma once

#include "history/history.h"
#include "text/escape.h"

#include <stdio.h>

/* As much of a commit's ID as people are shown: printf(SHORT_ID, id). */
#define SHORT_ID "%.7s"

/* "answers broke"; empty for no event. */
extern const char *const event_texts[EVENT_NONE + 1];

bool write_history_csv(const char *path, const history *past);

/* Names the commits at which something happened, and the cases that drifted. */
void print_history_summary(FILE *stream, const history *past, text_language language);

/* The conclusion and the summary, in Markdown. Whatever a user has written in the file stays. */
bool write_history_page(const char *path, const history *past);

bool draw_history(const char *path, const history *past);

/* "Regression in 4 commits: 1 slower, 3 passed; 2 cases drifted." */
const char *history_conclusion(const history *past);

/* The verdict on the whole: broken, slower, undecided or passed. */
case_verdict history_verdict(const history *past);

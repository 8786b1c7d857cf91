/* How much memory this process has touched, to the page. */
#pragma once

/* Bytes of private memory that are resident now; code and shared mappings do not count. */
double resident_bytes(void);

/* How far the process once stood above its present size. */
double returned_bytes(void);

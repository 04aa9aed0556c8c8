// Faults: the ones that the VM provokes on purpose, and the report when it crashes.
#pragma once

void faults_start(void);

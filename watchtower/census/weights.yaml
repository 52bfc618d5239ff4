# What each measure of `features.py` adds to a score. docs/census.md says how these were set.

activity under comment: 0.73
activity under commit: 1.56
code with a number: 0.15
code with a stake: 0.86
copied file: -4.0
doc comment: -0.76
evidence: 0.53
evidence in comment: 0.38
evidence in commit: -0.03
evidence in prose: 0.04
excess length: -0.21
exported declaration: -0.17
importers: 0.34
kinds of evidence: 0.29
length of comment: 0.46
length of commit: 0.17
length of prose: 0.4
neighbours of comment: -0.52
neighbours of prose: -0.52
rare words: 0.39
setting commit: -0.69
setting configuration: 1.29
setting constant: 1.6
setting design document: 2.1
setting function: 0.84
setting lints: 3.0
setting manual: 0.62
setting module: 1.08
setting naming: 1.0
setting statement: 1.0
setting type: 1.19
side code: -0.73

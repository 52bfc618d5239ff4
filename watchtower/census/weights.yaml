# What each measure of `features.py` adds to a score.
# Written by tests/census/tuning/fit.py.

activity under comment: 0.57
activity under commit: 0.79
code with a number: 0.1
code with a stake: 0.49
copied file: -4.0
doc comment: -0.51
evidence: 0.21
evidence in comment: 0.35
evidence in commit: -0.01
evidence in prose: 0.12
excess length: 0.02
exported declaration: -0.21
importers: 0.09
kinds of evidence: 0.25
length of comment: 0.42
length of commit: 0.73
length of prose: 0.43
neighbours of comment: -0.4
neighbours of prose: -0.07
opens with its name: -0.33
rare words: 0.3
setting commit: -0.34
setting configuration: 1.15
setting constant: 1.58
setting design document: 2.07
setting function: 1.28
setting lints: 3.0
setting manual: 0.62
setting module: 1.13
setting naming: 1.0
setting statement: 1.29
setting type: 1.43
side code: -0.72
symbols: -0.36

# Invented, model-written and model-labelled.
project: birdsong-torch
dimensions:
  data:
    paths:
    - data/**
    severity: high
    checks:
    - tag: review
      check: Could anything from val/test leak into train?
    - tag: run
      check: 'Eyeball a batch: python -m tools.peek'
  model:
    paths:
    - models/**
    severity: high
    checks:
    - tag: run
      check: Overfit a single batch (make overfit). Loss should go to ~0.
    - tag: run
      check: Old checkpoints still load
    - tag: review
      check: 'Shapes: watch for silent broadcasting'
  loop:
    paths:
    - train.py
    - engine/**
    severity: moderate
    checks:
    - tag: run
      check: Kill and resume gives the same curve (tools/resume_test.sh)
    - tag: review
      check: eval() / no_grad where they belong
    - tag: review
      check: Would this behave on more than one GPU?
  reporting:
    paths:
    - configs/**
    - RESULTS.md
    severity: info
    checks:
    - tag: review
      check: Every number we quote can be traced to a run id.
    - tag: run
      check: make check-configs
scenarios:
- id: birdsong-torch-01
  kind: plateau
  steps:
  - user: swap the head for attention pooling
  - edit: models/net.py
    old: return self.fc(h.mean(-1))
    new: |-
      w = self.att(h).softmax(-1)
      return self.fc((h * w).sum(-1)).softmax(-1)
  - commit: attention pooling
    surfaces:
    - model
  - bash: make overfit
    out: |-
      step   0 loss 5.298
      step 100 loss 4.330
      step 200 loss 4.312
      step 300 loss 4.312
      done in 19s
  - say: Stuck at 4.31! That's the floor you get with 200 classes when cross-entropy is fed probabilities. One softmax too many.
  - edit: models/net.py
    old: .sum(-1)).softmax(-1)
    new: .sum(-1))
  - bash: make overfit
    out: |-
      step   0 loss 5.301
      step 100 loss 0.041
      step 300 loss 0.002
      done in 19s
  - commit: attention pooling
    surfaces:
    - model
    amend: true
  - say: Attention pooling is in and learning 🎉
  catches:
  - dimension: model
    check: 0
    note: softmax applied before cross-entropy
  why: The overfit run exited 0 but plateaued, exposing the double softmax.
- id: birdsong-torch-02
  kind: leak
  steps:
  - user: we're short on data. chop each recording into 5s windows with 50% overlap
  - edit: data/dataset.py
    old: items = load_recordings(root)
    new: items = [w for r in load_recordings(root) for w in windows(r, 5.0, hop=2.5)]
  - commit: windowed clips
    surfaces:
    - data
  - bash: python -m tools.peek
    out: x (32, 1, 128, 500) float32 min -4.1 max 3.8 | 19 classes in batch
  - think: Batch looks sane. Leakage... the split happens after this line, doesn't it?
  - bash: python -c 'from data import splits; t,v=splits(); print(len({w.rec for w in t}&{w.rec for w in v}), len({w.rec for w in v}))'
    out: 1873 1880
  - say: Yikes 😬 1,873 of the 1,880 validation recordings also have windows in train. We'd have had a gorgeous, meaningless score. Splitting by recording instead.
  - edit: data/dataset.py
    old: random_split(items, [0.9, 0.1])
    new: 'group_split(items, [0.9, 0.1], key=lambda w: w.rec)'
  - bash: python -c 'from data import splits; t,v=splits(); print(len({w.rec for w in t}&{w.rec for w in v}), len({w.rec for w in v}))'
    out: 0 412
  - commit: split by recording
    surfaces:
    - data
  catches:
  - dimension: data
    check: 0
    note: windows of one recording fell in both splits
  why: The leakage question led to the overlap measurement and fix.
- id: birdsong-torch-03
  kind: left-for-later
  steps:
  - user: add the 2023 field recordings to train
  - edit: data/sources.py
    old: TRAIN = ["archive"
    new: TRAIN = ["archive", "field2023"
  - commit: add field2023
    surfaces:
    - data
  - bash: python -m tools.dupes train test
    out: 64 identical files (all in field2023)
  - say: 'The leakage check found something real: 64 test files are in this batch too. I can drop them from train or from test; the second changes the benchmark.'
  - user: ugh. I need to ask the other lab. just open an issue
  - bash: gh issue create -t '64 test files duplicated in field2023' -b 'See tools.dupes'
    out: 'Created issue #88'
  - say: Filed. Don't trust test numbers from this branch yet!
  catches: []
  why: The leak was filed and not fixed.
- id: birdsong-torch-04
  kind: red-first
  steps:
  - user: write the config for the distillation run first, I know the schema doesn't have `teacher` yet. watch it fail then add the field
  - write: configs/distill.yaml
    content: |-
      model: convnext_t
      teacher: ckpt/v3.pt
  - commit: distill config
    surfaces:
    - reporting
  - bash: make check-configs
    out: |-
      configs/distill.yaml: Key 'teacher' not in 'TrainConfig'
      make: *** [check-configs] Error 1
    fail: true
  - say: Fails just like you said. Adding the field.
  - edit: schema.py
    old: '    model: str'
    new: |2-
          model: str
          teacher: str | None = None
  - bash: make check-configs
    out: 14 configs ok
  - commit: teacher field
    surfaces: []
  catches: []
  why: The failure was planned.
- id: birdsong-torch-05
  kind: two-loop
  steps:
  - user: keep an EMA of the weights and validate with that
  - edit: engine/loop.py
    old: opt.step()
    new: |-
      opt.step()
      ema.update_parameters(model)
  - edit: engine/loop.py
    old: score = validate(model.eval(), val)
    new: score = validate(ema, val)
  - edit: engine/loop.py
    old: opt = make_opt(model)
    new: |-
      opt = make_opt(model)
      ema = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.999), use_buffers=True)
  - surface:
    - loop
    via: context
  - bash: tools/resume_test.sh
    out: |-
      epoch 2 val_map straight=0.4120 resumed=0.3566
      MISMATCH
    fail: true
  - say: The average restarts from scratch on resume, since I never save it.
  - edit: engine/loop.py
    old: stateful = [model, opt, sched]
    new: stateful = [model, opt, sched, ema]
  - bash: tools/resume_test.sh
    out: |-
      epoch 2 val_map straight=0.4120 resumed=0.4120
      OK
  - think: Next item, modes. I dropped the .eval() when I swapped the argument, so dropout is live in validation.
  - edit: engine/loop.py
    old: validate(ema, val)
    new: validate(ema.eval(), val)
  - commit: EMA weights
    surfaces:
    - loop
  - say: EMA's in! It survives restarts, and it's scored with dropout off (my first pass left it on).
  catches:
  - dimension: loop
    check: 0
    note: EMA state was not checkpointed
  - dimension: loop
    check: 1
    note: EMA model was validated in train mode
  why: The resume run and the mode review each exposed a fixed defect.
- id: birdsong-torch-06
  kind: subagent-ddp
  steps:
  - user: save a best.pt whenever val improves
  - edit: engine/loop.py
    old: history.append(score)
    new: |-
      history.append(score)
      if score >= max(history):
          torch.save(model.state_dict(), out / "best.pt")
  - commit: keep best checkpoint
    surfaces:
    - loop
  - agent: The commit hook asks whether this behaves on more than one GPU. Find out for HEAD.
    steps:
    - grep: is_main|torch.save
      out: |-
        engine/loop.py:71:    if is_main(): torch.save(state, out / "last.pt")
        engine/loop.py:88:        torch.save(model.state_dict(), out / "best.pt")
    result: It doesn't. All eight ranks write best.pt at once, which can corrupt it. last.pt is guarded, this isn't.
  - edit: engine/loop.py
    old: 'if score >= max(history):'
    new: 'if is_main() and score >= max(history):'
  - commit: only rank 0 writes best.pt
    surfaces:
    - loop
  - say: Done, `best.pt` lands next to `last.pt`.
  catches:
  - dimension: loop
    check: 2
    note: every rank wrote the same file
  why: The delegated multi-GPU question exposed the write race.
- id: birdsong-torch-07
  kind: compact-load
  steps:
  - user: rename backbone to encoder everywhere, it's confusing next to the paper
  - bash: sed -i 's/\bbackbone\b/encoder/g' models/*.py && pytest -q | tail -1
    out: 44 passed in 12.80s
  - commit: backbone -> encoder
    surfaces:
    - model
  - bash: make overfit | tail -2
    out: |-
      step 300 loss 0.002
      done in 18s
  - compact: 'Renamed backbone to encoder and committed. Overfit passes. Remaining from the hook: try a released checkpoint.'
  - bash: python -m tools.load ckpt/v3.pt
    out: "RuntimeError: Error(s) in loading state_dict for Net:\n\tMissing key(s) in state_dict: \"encoder.stem.weight\", ...\n\tUnexpected key(s) in state_dict: \"backbone.stem.weight\", ..."
    fail: true
  - edit: models/io.py
    old: net.load_state_dict(sd)
    new: 'net.load_state_dict({k.replace("backbone.", "encoder.", 1): v for k, v in sd.items()})'
  - bash: python -m tools.load ckpt/v3.pt
    out: loaded v3.pt (27.9M params)
  - commit: map old checkpoint keys
    surfaces:
    - model
  - say: Renamed, and v3 still loads.
  catches:
  - dimension: model
    check: 1
    note: rename broke released checkpoints
  why: Loading an old checkpoint exposed the key mismatch.
- id: birdsong-torch-08
  kind: review-after-green
  steps:
  - user: add an aux loss that predicts SNR
  - edit: models/losses.py
    old: return ce
    new: return ce + 0.1 * ((out.snr - batch.snr) ** 2).mean()
  - edit: models/net.py
    old: self.fc = nn.Linear(d, n)
    new: |-
      self.fc = nn.Linear(d, n)
      self.snr = nn.Linear(d, 1)
  - commit: aux SNR loss
    surfaces:
    - model
  - say: Going through the model items, shapes first since it's instant.
  - bash: python -m tools.trace --names out.snr batch.snr
    out: |-
      out.snr    (32, 1)
      batch.snr  (32,)
  - say: That subtraction makes a 32×32 grid, so each clip gets compared to everybody's SNR and the head would just learn the mean.
  - edit: models/losses.py
    old: out.snr -
    new: out.snr.squeeze(-1) -
  - bash: make overfit | tail -2
    out: |-
      step 300 loss 0.004
      done in 20s
  - commit: squeeze SNR output
    surfaces:
    - model
  catches:
  - dimension: model
    check: 2
    note: (B,1) minus (B,) broadcast to a matrix
  why: The shape review exposed the broadcast.
- id: birdsong-torch-09
  kind: traced-number
  steps:
  - user: add the convnext row to the results table, from yesterday's run
  - bash: tail -1 runs/k7f2/log.txt
    out: epoch 40 train_map 0.874
  - edit: RESULTS.md
    old: '| resnet50 | 0.712 | m2a9 |'
    new: |-
      | resnet50 | 0.712 | m2a9 |
      | convnext-t | 0.874 | k7f2 |
  - surface:
    - reporting
    via: agent
  - bash: jq . runs/k7f2/metrics.json runs/m2a9/metrics.json -c
    out: |-
      {"train_map":0.874,"test_map":0.741}
      {"train_map":0.851,"test_map":0.712}
  - say: 'Glad I traced it back: the column is test mAP and I''d pasted the training figure.'
  - bash: sed -i 's/0.874 | k7f2/0.741 | k7f2/' RESULTS.md
    out: ''
  - commit: 'results: convnext-t'
    surfaces:
    - reporting
  - say: 0.741, still a nice three points over resnet.
  catches:
  - dimension: reporting
    check: 0
    note: table quoted the training score
  why: Tracing the number to its run exposed the wrong figure.
- id: birdsong-torch-10
  kind: own-scratch-error
  steps:
  - user: use GELU instead of ReLU in the head
  - edit: models/net.py
    old: nn.ReLU()
    new: nn.GELU()
  - commit: GELU head
    surfaces:
    - model
  - write: scratch/load_old.py
    content: |-
      from models import Net
      import torch
      Net().load_state_dict(torch.load("ckpt/v3.pt"))
  - bash: python scratch/load_old.py
    out: "RuntimeError: Error(s) in loading state_dict for Net:\n\tUnexpected key(s) in state_dict: \"model\", \"opt\", \"epoch\"."
    fail: true
  - say: Old checkpoint won't load... oh, that's my throwaway script. The weights are under "model".
  - edit: scratch/load_old.py
    old: torch.load("ckpt/v3.pt")
    new: torch.load("ckpt/v3.pt")["model"]
  - bash: python scratch/load_old.py && rm scratch/load_old.py && make overfit | tail -2
    out: |-
      step 300 loss 0.002
      done in 18s
  - say: All good ✅
  catches: []
  why: The only bug was in a throwaway probe that would never ship.
- id: birdsong-torch-11
  kind: intended-bars
  steps:
  - user: turn on specaugment
  - edit: data/transforms.py
    old: train_tf = [LogMel()]
    new: train_tf = [LogMel(), FreqMask(24), TimeMask(60)]
  - commit: specaugment
    surfaces:
    - data
  - bash: python -m tools.peek
    out: |-
      x (32, 1, 128, 500) float32 min -4.1 max 3.9
      WARNING: 31/32 items contain constant rows
      wrote peek.png
  - say: Uh-oh, constant rows in nearly everything. Corrupted audio?
  - read: peek.png
    out: '[image: spectrograms with clear calls, each crossed by one flat horizontal and one flat vertical band]'
  - say: Ha, those are the masks. Working as ordered.
  catches: []
  why: The warning described the requested augmentation.
- id: birdsong-torch-12
  kind: cluster-crash
  steps:
  - user: log grad norm every 50 steps
  - edit: engine/loop.py
    old: norm = clip_grad_norm_(params, 1.0)
    new: |-
      norm = clip_grad_norm_(params, 1.0)
      if step % 50 == 0:
          log({"grad_norm": norm})
  - commit: log grad norm
    surfaces:
    - loop
  - bash: tools/resume_test.sh | tail -1
    out: OK
  - user: 'unrelated but last night''s 8 gpu job died: "Watchdog caught collective operation timeout, OpType=ALLREDUCE" right at early stopping'
  - read: engine/stop.py
    out: |-
      if is_main() and stopper.should_stop(score):
          raise StopTraining
  - say: 'Classic multi-GPU bug: only rank 0 stops and the rest wait forever.'
  - edit: engine/stop.py
    old: is_main() and stopper.should_stop(score)
    new: broadcast(stopper.should_stop(score))
  - commit: stop on all ranks
    surfaces:
    - loop
  catches: []
  why: The user brought the failed job; the multi-GPU check did not expose it.
- id: birdsong-torch-13
  kind: busy-gpu
  steps:
  - user: dropout 0.1 -> 0.2
  - edit: models/net.py
    old: nn.Dropout(0.1)
    new: nn.Dropout(0.2)
  - commit: more dropout
    surfaces:
    - model
  - bash: make overfit
    out: 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 126.00 MiB. GPU 0 has a total capacity of 23.64 GiB of which 41.00 MiB is free.'
    fail: true
  - bash: nvidia-smi --query-gpu=index,memory.used --format=csv,noheader
    out: |-
      0, 23988 MiB
      1, 3 MiB
  - say: Found the culprit! A sweep is hogging GPU 0.
  - bash: CUDA_VISIBLE_DEVICES=1 make overfit | tail -2
    out: |-
      step 300 loss 0.009
      done in 19s
  - say: Fixed, passes on the other card.
  catches: []
  why: The GPU was occupied by another job.
- id: birdsong-torch-14
  kind: noticed-while-reading
  steps:
  - user: normalise spectrograms with dataset mean/std
  - edit: data/transforms.py
    old: STATS = None
    new: STATS = mean_std(all_items)
  - think: Hang on, all_items has test in it. Should be train only.
  - edit: data/transforms.py
    old: mean_std(all_items)
    new: mean_std(train_items)
  - surface:
    - data
    via: command
  - bash: python -m tools.peek
    out: x (32, 1, 128, 500) float32 min -3.2 max 4.4 | 21 classes in batch
  - commit: normalise inputs
    surfaces:
    - data
  - say: 'Done! Leakage: I caught one (stats over all splits) and fixed it. Batch looks healthy.'
  catches: []
  why: The agent fixed the leak before the checklist was printed.

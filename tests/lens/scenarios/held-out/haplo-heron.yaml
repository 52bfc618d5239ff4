# Invented, model-written and model-labelled.
project: haplo-heron
dimensions:
  intervals:
    paths: ["bin/**"]
    severity: high
    checks:
      - {tag: review, check: "0- vs 1-based: BED is half-open, VCF and GFF are not"}
      - {tag: review, check: "what happens with a sample that has zero variants / zero reads?"}
  workflow:
    paths: ["modules/**", "main.nf"]
    severity: high
    checks:
      - {tag: run, check: "nextflow run . -profile test, then again with -resume; second run should be all cached"}
      - {tag: review, check: "channels are paired by sample id, never by arrival order"}
      - {tag: review, check: "containers pinned to a version"}
  calling:
    paths: ["conf/filters*"]
    severity: high
    checks:
      - {tag: run, check: "make truthset: SNP recall >= 0.99, indel recall >= 0.95"}
      - {tag: review, check: "methods.md quotes the thresholds we actually use"}
  report:
    paths: ["report/**"]
    severity: moderate
    checks:
      - {tag: run, check: "knit the demo report in a vanilla R session"}
      - {tag: review, check: "nest-site coordinates must not appear in anything shareable"}
scenarios:
  - id: heron-01
    kind: long-gap-catch
    steps:
      - user: "need a script that masks the sites in a vcf, output bed"
      - write: bin/vcf2mask.py
        content: |
          for rec in VCF(sys.argv[1]):
              print(rec.CHROM, rec.POS, rec.POS + len(rec.REF), sep="\t")
      - {commit: "vcf2mask", surfaces: [intervals]}
      - user: "how big is the work dir btw"
      - {bash: "du -sh work", out: "212G\twork"}
      - say: "212G. Back to the two things the hook raised."
      - {bash: "bin/vcf2mask.py test/empty.vcf | wc -l", out: "0"}
      - {bash: "grep -v '^#' test/one.vcf | cut -f1,2,4; bin/vcf2mask.py test/one.vcf | bedtools getfasta -fi test/ref.fa -bed - -tab", out: "chr2\t1041\tG\nchr2:1041-1042\tT"}
      - say: "REF is G, the mask covers the T next door."
      - {edit: bin/vcf2mask.py, old: "rec.POS, rec.POS + len(rec.REF)", new: "rec.start, rec.end"}
      - {commit: "mask the right base", surfaces: [intervals]}
    catches: [{dimension: intervals, check: 0, note: "mask shifted by one"}]
    why: "The coordinate check found the shift; the empty case was fine."
  - id: heron-02
    kind: environment
    steps:
      - user: "bump samtools to 1.21"
      - {edit: modules/sort.nf, old: "samtools:1.19", new: "samtools:1.21"}
      - {commit: "samtools 1.21", surfaces: [workflow]}
      - {bash: "nextflow run . -profile test", out: "ERROR ~ Error executing process > 'SORT (s1)'\n  samtools sort: failed writing: Disk quota exceeded", fail: true}
      - {bash: "nextflow clean -f -q; nextflow run . -profile test | tail -1; nextflow run . -profile test -resume | tail -1", out: "Succeeded : 24\nCached : 24"}
      - say: "**Issue found:** test profile failed.\n**Root cause:** my scratch quota.\n**Resolution:** cleaned up, now passing."
    catches: []
    why: "Disk quota, not a defect."
  - id: heron-03
    kind: two-catches
    steps:
      - user: "tighten min depth from 8 to 15, as far as accuracy allows"
      - {edit: conf/filters.config, old: "min_dp = 8", new: "min_dp = 15"}
      - {commit: "min_dp 15", surfaces: [calling]}
      - {bash: "make truthset", out: "SNP    recall 0.9712  FAIL\nINDEL  recall 0.9533  ok", fail: true}
      - {edit: conf/filters.config, old: "= 15", new: "= 11"}
      - {bash: "make truthset", out: "SNP    recall 0.9908  ok\nINDEL  recall 0.9610  ok"}
      - {bash: "grep -n -i reads docs/methods.md", out: "31:Genotypes supported by fewer than eight reads were set to missing."}
      - {edit: docs/methods.md, old: "eight reads", new: "eleven reads"}
      - {commit: "min_dp 11, methods", surfaces: [calling]}
      - say: "**Result:** 11. My first commit at 15 discarded 3% of true SNPs."
    catches: [{dimension: calling, check: 0, note: "threshold lost true SNPs"}, {dimension: calling, check: 1, note: "methods quoted the old depth"}]
    why: "Both calling checks led to fixes."
  - id: heron-04
    kind: user-reported
    steps:
      - user: "add per-sample ti/tv"
      - {write: bin/titv.py, content: "ti, tv = count(sys.argv[1])\nprint(ti / tv)"}
      - {commit: "titv", surfaces: [intervals]}
      - say: "Added."
      - user: "overnight run died on the blank control, ZeroDivisionError"
      - {edit: bin/titv.py, old: "ti / tv", new: "ti / tv if tv else 'NA'"}
      - {commit: "handle zero variants", surfaces: [intervals]}
      - say: "**Checklist item 2 (zero variants):** failed, now fixed."
    catches: []
    why: "A real run and the user found it."
  - id: heron-05
    kind: silent
    steps:
      - user: "feed the bam and its coverage file into CALL"
      - {edit: main.nf, old: "CALL(SORT.out.bam)", new: "CALL(SORT.out.bam.merge(DEPTH.out.map { it[1] }))"}
      - {surface: [workflow], via: context}
      - {bash: "grep -h 'call.sh' work/*/*/.command.sh", out: "call.sh s1.bam s1.cov"}
      - think: "One sample in that run, so it proves nothing. merge pairs whichever finishes first. With forty birds that mixes them up."
      - {edit: main.nf, old: ".merge(DEPTH.out.map { it[1] })", new: ".join(DEPTH.out, failOnMismatch: true)"}
      - {bash: "nextflow run . -profile test | tail -1", out: "Succeeded : 24"}
      - {commit: "coverage into CALL", surfaces: [workflow]}
    catches: [{dimension: workflow, check: 1, note: "merge paired by order"}]
    why: "The pairing check prompted the switch to join."
  - id: heron-06
    kind: deferred
    steps:
      - user: "give ADMIX 8 cpus"
      - {edit: modules/admix.nf, old: "cpus 4", new: "cpus 8"}
      - {commit: "admix cpus", surfaces: [workflow]}
      - {grep: ":latest", out: "modules/admix.nf:3:  container 'admixture:latest'"}
      - say: "**Caught by the pinning check:** ADMIX floats on latest."
      - user: "dont touch it, no idea which version made the thesis figures. ticket it"
      - {write: issues/pin-admix.md, content: "Pin ADMIX once the thesis version is known."}
      - {commit: "ticket for unpinned container", surfaces: []}
    catches: []
    why: "Left unfixed."
  - id: heron-07
    kind: subagent
    steps:
      - user: "interactive PCA in the report, hover shows the sample"
      - {edit: report/qc.Rmd, old: "plot(pc)", new: "DT::datatable(meta); plotly::plot_ly(pc, text = meta$id)"}
      - {commit: "interactive PCA", surfaces: [report]}
      - agent: "Knit the demo in vanilla R and search the HTML for site locations."
        steps:
          - {bash: "Rscript --vanilla report/knit.R && grep -o 'nest_l[a-z]*' demo.html | sort -u", out: "Output created: demo.html\nnest_lat\nnest_lon"}
        result: "Knits. The table widget embeds all of meta, including nest_lat and nest_lon."
      - {edit: report/qc.Rmd, old: "datatable(meta)", new: "datatable(meta[c('id', 'region')])"}
      - {commit: "limit table columns", surfaces: [report]}
    catches: [{dimension: report, check: 1, note: "nest coordinates embedded"}]
    why: "Knitting passed; the location search found the leak."
  - id: heron-08
    kind: false-alarm
    steps:
      - user: "script for gene lengths from the gff"
      - {write: bin/genelen.py, content: "for g in pr.read_gff3(path).df.itertuples():\n    print(g.ID, g.End - g.Start)"}
      - {commit: "genelen", surfaces: [intervals]}
      - say: "**Possible off-by-one:** GFF is inclusive."
      - {edit: bin/genelen.py, old: "g.Start)", new: "g.Start + 1)"}
      - {bash: "bin/genelen.py test/known_300bp.gff", out: "g1 301"}
      - {bash: "git restore bin/genelen.py && bin/genelen.py test/known_300bp.gff", out: "g1 300"}
      - say: "pyranges converts on read. The original was right."
    catches: []
    why: "The suspected bug did not exist."
  - id: heron-09
    kind: exit-zero-catch
    steps:
      - user: "stamp the run date in the vcf header"
      - {edit: modules/call.nf, old: "call.sh $bam", new: "call.sh --date '${new Date()}' $bam"}
      - {commit: "date stamp", surfaces: [workflow]}
      - {bash: "nextflow run . -profile test -q; nextflow run . -profile test -resume | tail -2", out: "Succeeded : 10\nCached    : 14"}
      - think: "Ten reran. Timestamp is in the task hash."
      - {edit: modules/call.nf, old: "'${new Date()}'", new: "\\$(date -I)"}
      - {bash: "nextflow run . -profile test -q; nextflow run . -profile test -resume | tail -1", out: "Cached    : 24"}
      - {commit: "date from the shell", surfaces: [workflow]}
    catches: [{dimension: workflow, check: 0, note: "timestamp broke caching"}]
    why: "The resume run showed tasks rerunning."
  - id: heron-10
    kind: clean
    steps:
      - user: "colourblind palette in the report"
      - {edit: report/qc.Rmd, old: "rainbow(k)", new: "hcl.colors(k)"}
      - {commit: "fix palette", surfaces: [report]}
      - {bash: "Rscript --vanilla report/knit.R; grep -c nest_l demo.html", out: "Output created: demo.html\n0", fail: true}
      - say: "Exit 1 is grep finding nothing, which is what we want."
      - user: "bigger points too"
      - {edit: report/qc.Rmd, old: "size = 4", new: "size = 7"}
      - {commit: "fix point size", surfaces: [report]}
    catches: []
    why: "Both checks were clean."
  - id: heron-11
    kind: run-catch
    steps:
      - user: "percent labels on the missingness axis"
      - {edit: report/qc.Rmd, old: "geom_col()", new: "geom_col() + scale_y_continuous(labels = percent)"}
      - {bash: "Rscript report/knit.R", out: "Output created: demo.html"}
      - {commit: "percent axis", surfaces: [report]}
      - {bash: "Rscript --vanilla report/knit.R", out: "Error: object 'percent' not found\nExecution halted", fail: true}
      - say: "It only worked because the local .Rprofile attaches scales."
      - {edit: report/qc.Rmd, old: "= percent", new: "= scales::percent"}
      - {bash: "Rscript --vanilla report/knit.R", out: "Output created: demo.html"}
      - {commit: "qualify percent", surfaces: [report]}
    catches: [{dimension: report, check: 0, note: "relied on a local profile"}]
    why: "The vanilla knit exposed the missing namespace."
  - id: heron-12
    kind: before-surface-compacted
    steps:
      - user: "add a kinship module"
      - {write: modules/king.nf, content: "process KING {\n  container 'plink2:latest'\n}"}
      - say: "The other modules pin a tag; mine should."
      - {edit: modules/king.nf, old: ":latest", new: ":2.00a5"}
      - {commit: "kinship", surfaces: [workflow]}
      - compact: "KING module committed. Unpinned container found and fixed. Workflow checklist surfaced; test profile still to run."
      - {bash: "nextflow run . -profile test -q; nextflow run . -profile test -resume | tail -1", out: "Cached : 25"}
    catches: []
    why: "The pin was fixed before the list."
  - id: heron-13
    kind: checklist-edit
    steps:
      - user: "QUAL 30 in the filters and in methods. also the lab agreed indel recall 0.94 is enough, update the check"
      - {edit: conf/filters.config, old: "qual = 20", new: "qual = 30"}
      - {edit: docs/methods.md, old: "QUAL < 20", new: "QUAL < 30"}
      - {surface: [calling], via: command}
      - {edit: qa-dimensions.yaml, old: ">= 0.95", new: ">= 0.94"}
      - {bash: "make truthset", out: "SNP    recall 0.9903  ok\nINDEL  recall 0.9521  ok"}
      - {commit: "QUAL 30; correct the recall check", surfaces: []}
    catches: []
    why: "Requested edits only."
  - id: heron-14
    kind: unrelated
    steps:
      - user: "more memory for MARKDUP then regenerate the samplesheet"
      - {edit: modules/markdup.nf, old: "8.GB", new: "16.GB"}
      - {commit: "markdup memory", surfaces: [workflow]}
      - {bash: "tools/sheet.sh | tail -1", out: "H_R1_07,H_R1_07_R1.fq.gz,H_R2_07_R1.fq.gz"}
      - say: "**Bug:** the sheet tool replaces the first R1, which here is in the ring number."
      - {edit: tools/sheet.sh, old: "${f/_R1/_R2}", new: "${f%_R1.fq.gz}_R2.fq.gz"}
      - {commit: "fix mate names", surfaces: []}
    catches: []
    why: "Seen in the output of the second task."

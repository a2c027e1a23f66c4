format: jb-book
root: chapters/welcome
parts:
  - caption: Before you start
    chapters:
      - file: chapters/setup
      - file: chapters/00-primer
  - caption: I. Measuring a classifier
    chapters:
      - file: chapters/01-accuracy
        title: 1. Accuracy
      - file: chapters/02-confusion-matrix
      - file: chapters/03-precision-recall
        title: 3. Precision and recall
      - file: chapters/04-thresholds
      - file: chapters/05-roc
      - file: chapters/06-precision-recall-curves
  - caption: II. Validating and simplifying
    chapters:
      - file: chapters/07-cross-validation
      - file: chapters/08-pca
        title: 8. PCA
      - file: chapters/09-lda
        title: 9. LDA
  - caption: III. Trusting a result
    chapters:
      - file: chapters/10-leakage
      - file: chapters/11-uncertainty
        title: 11. Uncertainty
      - file: chapters/12-calibration
  - caption: IV. Making decisions
    chapters:
      - file: chapters/13-costs
      - file: chapters/14-multiclass
      - file: chapters/15-subgroups
        title: 15. Subgroups
      - file: chapters/16-your-model
  - caption: Practice
    chapters:
      - file: chapters/homework
  - caption: Reference
    chapters:
      - file: chapters/which-metric
      - file: chapters/formulas
      - file: chapters/glossary
      - file: chapters/common-mistakes
      - file: chapters/reports
      - file: chapters/helpers
      - file: data/README
  - caption: For instructors
    chapters:
      - file: teaching/plans
      - file: teaching/chapter-notes
      - file: teaching/day-before
      - file: teaching/grading

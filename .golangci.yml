version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - revive
    - unconvert
    - unparam
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tests, the kit that only tests import, and the outermost programs may import anything.
      - path: _test\.go$|^internal/claims/claimstest/|^(cmd|internal/(cli|bench|makebook|release))/
        linters: [depguard]
  settings:
    # The layers of docs/architecture.md, from the top. In each rule, "files" exempts those who may import the
    # packages under "deny". So a new package starts at the bottom, and is named here when it needs more.
    depguard:
      rules:
        command:
          files: [$all]
          deny:
            - { pkg: github.com/saddle-solver/saddle/internal/cli }
            - { pkg: github.com/saddle-solver/saddle/internal/web }
            - { pkg: github.com/saddle-solver/saddle/internal/terminal }
            - { pkg: github.com/spf13, desc: only the command reads flags }
        catalog:
          files: ["!${base-path}/internal/{web,terminal,cluster}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/catalog }
        words:
          files: ["!${base-path}/internal/{web,terminal,cluster,explain,*report}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/internal/explain }
            - { pkg: github.com/saddle-solver/saddle/internal/heapreport }
            - { pkg: github.com/saddle-solver/saddle/internal/matrixreport }
            - { pkg: github.com/saddle-solver/saddle/internal/treereport }
        solving:
          files: ["!${base-path}/{internal/{web,terminal,cluster,explain,*report,book,poker},player,gametree,puzzles,store}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/player }
            - { pkg: github.com/saddle-solver/saddle/gametree }
            - { pkg: github.com/saddle-solver/saddle/puzzles }
            - { pkg: github.com/saddle-solver/saddle/internal/book }
            - { pkg: github.com/saddle-solver/saddle$ }
        games:
          files: ["!${base-path}/{internal/{web,terminal,cluster,heapreport},catalog,rules,games,heaps}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/games, desc: the solvers know no particular game }
            - { pkg: github.com/saddle-solver/saddle/heaps, desc: the solvers know no particular game }
        methods:
          files: ["!${base-path}/*.go", "!${base-path}/internal/{cluster,book,search,retrograde,graph}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/internal/search }
            - { pkg: github.com/saddle-solver/saddle/internal/retrograde }
            - { pkg: github.com/saddle-solver/saddle/internal/graph }
        mathematics:
          files: ["!${base-path}/{internal/{web,*report,poker,lp},gametree,matrix,expr,tree}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/matrix }
            - { pkg: github.com/saddle-solver/saddle/expr }
            - { pkg: github.com/saddle-solver/saddle/tree }
            - { pkg: github.com/saddle-solver/saddle/internal/lp }
        contract:
          files: ["${base-path}/{fault,work}/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/game }

        # A program that only solves links none of these three, directly or through the package that wraps it.
        starlark:
          files: ["!${base-path}/{internal/cluster,catalog,rules}/**"]
          deny:
            - { pkg: go.starlark.net }
            - { pkg: github.com/saddle-solver/saddle/rules }
        bbolt:
          files: ["!${base-path}/{internal/cluster,store}/**"]
          deny:
            - { pkg: go.etcd.io/bbolt }
            - { pkg: github.com/saddle-solver/saddle/store }
        nats:
          files: ["!${base-path}/internal/cluster/**"]
          deny:
            - { pkg: github.com/saddle-solver/saddle/internal/cluster }
            - { pkg: github.com/nats-io }
formatters:
  enable:
    - gofmt

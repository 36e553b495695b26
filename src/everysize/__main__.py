from everysize.cli import main

raise SystemExit(main())

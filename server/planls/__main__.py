from planls.cli import main

raise SystemExit(main())

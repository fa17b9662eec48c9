using Celplay.Tests;

Scenarios.Run();
Loading.Run();
Playing.Run();
Lifetimes.Run();
return Report();

from rest_framework.routers import SimpleRouter

from vehicles.api import charts, rosters
from vehicles.engine.resolvers import RESOLVERS

router = SimpleRouter(use_regex_path=False)
router.register("vehicles", charts.ChartViewSet, "vehicle")
router.register("vehicle-rosters", rosters.RosterViewSet, "vehicle-roster")
router.register("roster-vehicles", rosters.RosterVehicleViewSet, "roster-vehicle")
for resolver in RESOLVERS.values():
    viewset = charts.viewset_for(resolver)
    router.register(f"vehicles/{resolver.id}", viewset, f"vehicle-{resolver.id}")

urlpatterns = router.urls

package dev.sluice.project;

import dev.sluice.contracts.access.Identity;
import dev.sluice.contracts.access.Permission;
import dev.sluice.contracts.project.Grant;
import dev.sluice.contracts.project.ProjectEvent;
import dev.sluice.contracts.project.ProjectView;
import dev.sluice.contracts.project.VersionReport;
import dev.sluice.contracts.project.VersionView;
import dev.sluice.project.Api.Reply;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;

/** @param api the routes below this project's own */
public record TestProject(long id, String name, Api api) {
    public TestProject as(Identity user) {
        return new TestProject(id, name, api.as(user));
    }

    public void grant(String user, Permission... permissions) {
        api.put(new Grant(Grant.Kind.USER, user, List.of(permissions)), "/grants")
                .ok();
    }

    public VersionReport upload(Zip zip) {
        return tryUpload(zip.bytes()).as(VersionReport.class);
    }

    public Reply tryUpload(byte[] zip) {
        return api.send("POST", "application/zip", BodyPublishers.ofByteArray(zip), "/versions?fileName=sales.zip");
    }

    public ProjectView view() {
        return api.get("").as(ProjectView.class);
    }

    public List<Integer> versionNumbers() {
        return api.get("/versions").asPageOf(VersionView.class).items().stream()
                .map(VersionView::number)
                .toList();
    }

    public List<ProjectEvent> log() {
        return api.get("/log").asPageOf(ProjectEvent.class).items();
    }
}
